"""The domains' rules in the graph, from which any process can link without loading a model."""

from functools import lru_cache

from neo4j import ManagedTransaction

from kg.reports.rules import DomainRules, Rules, rules_of
from kg.store.statements import run


def register_rules(transaction: ManagedTransaction, rules: DomainRules, *, again: bool = False) -> None:
    """Put a domain's rules in force, if they are new to the graph.

    Known ones come back only with `again`, so that an old and a new worker do not take turns.
    """
    terms = {"digest": rules.digest, "domain": rules.domain, "record": rules.stored}
    run(transaction, "templates/register_rules", **terms, again=again)


@lru_cache(maxsize=4)
def _rules_from_json(records: tuple[str, ...]) -> Rules:
    return rules_of(map(DomainRules.model_validate_json, records))


def rules_in_force(transaction: ManagedTransaction) -> Rules:
    return _rules_from_json(
        tuple(row["record"] for row in run(transaction, "templates/rules") if row["record"])
    )
