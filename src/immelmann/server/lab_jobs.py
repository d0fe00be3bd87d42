"""A lab job is a comparison that the Lab page has asked for. One runs at a time, beside the games."""

import logging
import secrets
import threading
import time
from collections import OrderedDict
from dataclasses import dataclass, field

from immelmann.core.data import Json
from immelmann.hosting.errors import LimitReached, NotFound
from immelmann.lab import findings, pool, report, run
from immelmann.lab.study import Study

log = logging.getLogger(__name__)

MOST_GAMES = 1000
MOST_MINUTES = 15
MOST_KEPT = 12


@dataclass
class LabJob:
    """A job counts the games `played`, and ends with either its findings in `found` or a `trouble` to show.

    `games` are the few games that its report offers to replay.
    """

    study: Study
    played: int = 0
    found: Json | None = None
    games: list[Json] = field(default_factory=list)
    trouble: str | None = None

    @property
    def running(self) -> bool:
        return not (self.found or self.trouble)

    def stop(self, why: str = "It was stopped.") -> None:
        """Tell a running job to stop, which it does when its next batch of games comes in."""
        if self.running:
            self.trouble = why

    def work(self) -> None:
        """Play the study's games in other processes. This waits for them, so it has a thread of its own."""
        deadline = time.monotonic() + 60 * MOST_MINUTES

        def advance(games: int) -> None:
            self.played += games
            if time.monotonic() > deadline:
                self.stop(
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
            self.stop("It failed; the server's log has the cause.")


class LabJobs:
    """This keeps the latest jobs by their ids, the oldest first. They are not stored."""

    def __init__(self) -> None:
        self.jobs: OrderedDict[str, LabJob] = OrderedDict()

    def start(self, study: Study) -> str:
        """Start a job, and return its id."""
        if any(job.running for job in self.jobs.values()):
            raise LimitReached("lab_busy", "the lab is running another comparison; wait for it, or stop it")
        if len(self.jobs) == MOST_KEPT:
            self.jobs.popitem(last=False)
        self.jobs[job_id := secrets.token_hex(8)] = job = LabJob(study)
        threading.Thread(target=job.work, daemon=True).start()
        return job_id

    def find(self, job_id: str) -> LabJob:
        if job_id not in self.jobs:
            raise NotFound("no_such_job", f"the lab keeps its last {MOST_KEPT} comparisons, until a restart")
        return self.jobs[job_id]

    def close(self) -> None:
        for job in self.jobs.values():
            job.stop()
