"""One block in memory. It answers the linker's queries, so hundreds of cases need no server."""

from dataclasses import fields
from itertools import count

from kg.events.parts import Part
from kg.events.regrouping import Regrouping, StoredReport
from kg.events.updating import apply_changes


class MemoryBlock:
    """Each method after `link` stands for the query of its name in cypher/linking."""

    def __init__(self, rules):
        self.rules, self.numbers = rules, count(1)
        self.stored_parts = {}
        self.reports, self.stored_events, self.redirects, self.entries = {}, {}, {}, []

    def link(self, arrived=(), withdrawn=()):
        """Make one pass, in which some reports arrive and others are withdrawn."""
        gone = [self._stored(r, is_withdrawn=True) for r in self.reports.values() if r["report"] in withdrawn]
        new = [
            {"node": str(next(self.numbers)), "report": report, "order": report.order} for report in arrived
        ]
        self.reports |= {r["node"]: r | {"record": r["report"].model_dump_json()} for r in new}
        new = [self._stored(self.reports[r["node"]]) for r in new]
        apply_changes(Regrouping(self._run, "block", self.rules, new, gone), next(self.numbers))

    def _run(self, name, **parameters):
        return getattr(self, name)(**parameters) or []

    def _stored(self, r, **more):
        return StoredReport(**self._row(r, "part", "group", "identity"), **more)

    def _row(self, r, *names):
        return {name: r.get(name) for name in ("node", "record", *names)} | {"is_news": True}

    def _where(self, **wanted):
        found = (r for r in self.reports.values() if all(r.get(k) == v for k, v in wanted.items()))
        return sorted(found, key=lambda r: r["order"])

    def open_events(self, block, order, earliest):
        ids = [id for id, part in self.stored_parts.items() if (part["last_moment"] or 0) >= earliest]
        before = ([r for r in self._where(part=id) if r["order"] < order and r["state"]] for id in ids)
        return [{"states": [reports[-1]["state"] for reports in before if reports]}]

    def _parts_that(self, hold):
        names = [field.name for field in fields(Part)]
        return [{"part": {name: p[name] for name in names}} for p in self.stored_parts.values() if hold(p)]

    def parts(self, ids, bases):
        return self._parts_that(lambda part: part["id"] in ids or part["base"] in bases)

    def parts_near(self, shelves, probes):
        def is_near(part, probe):
            is_large = part["size"] is None or part["size"] >= probe["least"]
            return is_large and part["first"] <= probe["last"] and part["last"] >= probe["first"]

        return self._parts_that(
            lambda p: p.get("shelf") in dict(shelves) and any(is_near(p, q) for q in probes)
        )

    def joined_parts(self, block):
        return self._parts_that(lambda part: part["joined"])

    def write_parts(self, rows, deleted):
        kept = {id: part for id, part in self.stored_parts.items() if id not in deleted}
        self.stored_parts = kept | {row["id"]: row for row in rows}

    def of_parts(self, parts):
        return [self._row(r, "part", "group") for r in self._where() if r.get("part") in parts]

    def of_sources(self, sources, block):
        found = (r for r in self._where(block=block) if r["report"].source in sources)
        return [self._row(r, "part", "group", "identity") for r in found]

    def corrections(self, block):
        return [self._row(r) for r in self._where(block=block) if r["report"].correction]

    def revive_ids(self, ids, groups):
        return []

    def following(self, block, order, limit):
        found = [r for r in self._where(block=block) if r["order"] >= order and r["state"]]
        return [self._row(r, "part", "group", "state") for r in found[:limit]]

    def write_reports(self, rows, withdrawn):
        for node in withdrawn:
            del self.reports[node]
        for row in rows:
            self.reports[row["node"]] |= row["properties"]

    def identities(self, ids, withdrawn):
        used = {r.get("identity") for r in self.reports.values() if r["node"] not in withdrawn}
        return [entry | {"is_used": entry["id"] in used} for entry in self.entries if entry["id"] in ids]

    def write_identities(self, deleted, rows):
        self.entries = [e for e in self.entries if e["id"] not in deleted] + [
            r | {"part": None} for r in rows
        ]

    def identities_near(self, rows, with_events):
        def overlap(a, b):
            return a["key"] == b["key"] and a["first"] <= b["last"] and a["last"] >= b["first"]

        wanted = (entry for entry in self.entries if with_events or not entry["of_event"])
        return [dict(entry) for entry in wanted if any(overlap(entry, row) for row in rows)]

    def move_identities(self, rows):
        groups = {row["id"]: row["part"] for row in rows}
        for entry in self.entries:
            entry["part"] = groups.get(entry["id"], entry["part"])
        return [
            self._row(r, "part", "group", "identity") for r in self._where() if r.get("identity") in groups
        ]

    def events(self, groups, ids):
        found = (e for e in self.stored_events.values() if e["group"] in groups)
        names = ("id", "group", "minted")
        return [
            {"asked": e["id"], "event": {n: e[n] for n in names} | {"size": e["report_count"]}} for e in found
        ]

    def taken_ids(self, ids):
        return [{"id": id} for id in ids if id in self.stored_events or id in self.redirects]

    def members(self, rows):
        found = []
        for row in rows:
            reports = self._where(group=row["group"])
            kept = [r for r in reports if r["order"] < row["since"] and r.get("summary")][-1:]
            after = reports[reports.index(kept[0]) + 1 :] if kept else reports
            after = [self._row(r, "steps") | {"has_summary": bool(r.get("summary"))} for r in after]
            found.append({"group": row["group"], "kept": kept[0] if kept else None, "reports": after})
        return found

    def write_events(self, rows, block, sequence):
        for row in rows:
            id = row["event"]["id"]
            minted = self.stored_events.get(id, {"minted": sequence})["minted"]
            self.stored_events[id] = row["event"] | {"minted": minted}

    def describe(self, reports, groups):
        for row in groups:
            for report in self._where(group=row["group"]):
                report["describes"] = row["id"]
        for row in reports:
            self.reports[row["node"]]["describes"] = row["id"]

    def merge_events(self, rows):
        for row in rows:
            del self.stored_events[row["id"]]
            self.redirects = {id: row["to"] if to == row["id"] else to for id, to in self.redirects.items()}
            self.redirects[row["id"]] = row["to"]

    def delete_events(self, ids):
        self.stored_events = {id: event for id, event in self.stored_events.items() if id not in ids}
        self.redirects = {id: to for id, to in self.redirects.items() if to not in ids}
