"""The comparisons that the Lab tab has asked for. One runs at a time, beside the games."""

import logging
import secrets
import threading
import time
from collections import OrderedDict
from dataclasses import dataclass, field

from immelmann.core.data import Json
from immelmann.lab import findings, pool, report, run
from immelmann.lab.study import Study
from immelmann.server.refusals import Refusal

log = logging.getLogger(__name__)

MOST_GAMES = 1000
MOST_MINUTES = 15
MOST_KEPT = 12


@dataclass
class Job:
    study: Study
    played: int = 0
    found: Json | None = None
    games: list[Json] = field(default_factory=list)
    trouble: str | None = None

    @property
    def running(self) -> bool:
        return not (self.found or self.trouble)

    def stop(self) -> None:
        self.trouble = self.trouble or (None if self.found else "It was stopped.")

    def work(self) -> None:
        deadline = time.monotonic() + 60 * MOST_MINUTES

        def advance(games: int) -> None:
            self.played += games
            if time.monotonic() > deadline:
                self.trouble = (
                    f"It took over {MOST_MINUTES} minutes. Ask for fewer games, or use `immelmann lab`."
                )
            if self.trouble:
                raise InterruptedError

        try:
            with run.local(max(1, min(4, pool.usual_workers() - 1)), polite=True) as workers:
                assert workers.executor
                found = findings.findings(self.study, run.run(self.study, workers, advance=advance))
                self.games = workers.executor.submit(report.replays, self.study, found).result()
            self.found = found
        except InterruptedError:
            pass
        except Exception:
            log.exception("A comparison failed")
            self.trouble = self.trouble or "It failed; the server's log has the cause."


class Bench:
    def __init__(self) -> None:
        self.jobs: OrderedDict[str, Job] = OrderedDict()

    def start(self, study: Study) -> str:
        if any(job.running for job in self.jobs.values()):
            raise Refusal(429, "lab_busy", "the lab is running another comparison; wait for it, or stop it")
        if len(self.jobs) == MOST_KEPT:
            self.jobs.popitem(last=False)
        self.jobs[name := secrets.token_hex(8)] = job = Job(study)
        threading.Thread(target=job.work, daemon=True).start()
        return name

    def job(self, name: str) -> Job:
        if name not in self.jobs:
            raise Refusal(
                404, "no_such_job", f"the lab keeps its last {MOST_KEPT} comparisons, until a restart"
            )
        return self.jobs[name]

    def close(self) -> None:
        for job in self.jobs.values():
            job.stop()
