"""One block in memory. It answers the linker's queries, so hundreds of cases need no server."""

from itertools import count

from kg.events.regrouping import Regrouping, StoredReport
from kg.events.updating import apply_changes


class MemoryBlock:
    """Each method after `link` stands for the query of its name in cypher/linking."""

    def __init__(self, rules):
        self.rules, self.numbers = rules, count(1)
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
        return StoredReport(**self._row(r, "group", "identity"), **more)

    def _row(self, r, *names):
        return {name: r.get(name) for name in ("node", "record", *names)} | {"is_news": True}

    def _where(self, **wanted):
        found = (r for r in self.reports.values() if all(r.get(k) == v for k, v in wanted.items()))
        return sorted(found, key=lambda r: r["order"])

    def open_events(self, block, order, earliest):
        groups = [e["group"] for e in self.stored_events.values() if e["last_moment"] >= earliest]
        before = ([r for r in self._where(group=g) if r["order"] < order and r["state"]] for g in groups)
        return [{"states": [reports[-1]["state"] for reports in before if reports]}]

    def following(self, block, order, limit):
        found = [r for r in self._where(block=block) if r["order"] >= order and r["state"]]
        return [self._row(r, "group", "state") for r in found[:limit]]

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
            r | {"group": None} for r in rows
        ]

    def recalled_keys(self, rows):
        def overlap(a, b):
            return a["key"] == b["key"] and a["first"] <= b["last"] and a["last"] >= b["first"]

        return [row for row in rows if any(overlap(row, e) and not e["of_event"] for e in self.entries)]

    def with_keys(self, keys):
        return [dict(entry) for entry in self.entries if entry["key"] in keys]

    def move_identities(self, rows):
        groups = {row["id"]: row["group"] for row in rows}
        for entry in self.entries:
            entry["group"] = groups.get(entry["id"], entry["group"])
        return [self._row(r, "group", "identity") for r in self._where() if r.get("identity") in groups]

    def events(self, groups, ids):
        found = (e for e in self.stored_events.values() if e["group"] in groups)
        names = ("id", "group", "identity", "last_moment", "minted")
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
            regrouped = self._where(group=row["event"]["group"]) if row["regrouped"] else []
            for report in [*regrouped, *map(self.reports.get, row["reports"])]:
                report["describes"] = id

    def merge_events(self, rows):
        for row in rows:
            del self.stored_events[row["id"]]
            self.redirects = {id: row["to"] if to == row["id"] else to for id, to in self.redirects.items()}
            self.redirects[row["id"]] = row["to"]

    def delete_events(self, ids):
        self.stored_events = {id: event for id, event in self.stored_events.items() if id not in ids}
        self.redirects = {id: to for id, to in self.redirects.items() if to not in ids}
