"""A debate's jobs."""

from sdp.flows.debate.kinds import RECALL, REMEMBER
from sdp.flows.debate.services import recall_job, remember_job

JOBS = {RECALL.name: recall_job.run, REMEMBER.name: remember_job.run}
