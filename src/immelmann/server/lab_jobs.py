"""A lab job is a comparison that the Lab page has asked for. One runs at a time, beside the games."""

import logging
import secrets
import threading
from collections import OrderedDict
from concurrent.futures import CancelledError
from dataclasses import dataclass, field

from immelmann.bots.pool import WorkerPool, usual_workers
from immelmann.core.data import Json
from immelmann.core.errors import InputError
from immelmann.hosting.errors import LimitReached, NotFound
from immelmann.lab import findings, report, run
from immelmann.lab.study import Study

log = logging.getLogger(__name__)

MOST_GAMES = 1000
MOST_MINUTES = 15
MOST_KEPT = 12
MOST_PROCESSES = max(1, min(4, usual_workers() - 1))


@dataclass
class LabJob:
    """A job counts the games `played`, and ends with either its findings in `found` or a `trouble` to show.

    `games` are the few games that its report offers to replay.
    """

    study: Study
    pool: WorkerPool
    played: int = 0
    found: Json | None = None
    games: list[Json] = field(default_factory=list)
    trouble: str | None = None

    @property
    def running(self) -> bool:
        return not (self.found or self.trouble)

    def stop(self, why: str = "It was stopped.") -> None:
        """Stop a running job and its workers, without waiting for them."""
        if self.running:
            self.trouble = why
            self.pool.cancel()

    def work(self) -> None:
        """Play the study's games in other processes. This waits for them, so it has a thread of its own."""
        too_long = f"It took over {MOST_MINUTES} minutes. Ask for fewer games, or use `immelmann lab`."
        timer = threading.Timer(60 * MOST_MINUTES, self.stop, [too_long])
        timer.start()
        try:
            with run.in_pool(self.pool) as workers:
                found = findings.findings(self.study, run.run(self.study, workers, advance=self._advance))
                self.games = self.pool.submit(report.replays, self.study, found).result()
            self.found = found
        except CancelledError:
            pass
        except InputError as error:
            self.stop(f"It failed: {error}.")
        except Exception:
            log.exception("A comparison failed")
            self.stop("It failed; the server's log has the cause.")
        finally:
            timer.cancel()

    def _advance(self, games: int) -> None:
        self.played += games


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
        job_id, job = secrets.token_hex(8), LabJob(study, WorkerPool(MOST_PROCESSES, polite=True))
        self.jobs[job_id] = job
        threading.Thread(target=job.work).start()
        return job_id

    def find(self, job_id: str) -> LabJob:
        if job_id not in self.jobs:
            raise NotFound("no_such_job", f"the lab keeps its last {MOST_KEPT} comparisons, until a restart")
        return self.jobs[job_id]

    def close(self) -> None:
        for job in self.jobs.values():
            job.stop()
