"""A delivery's jobs."""

from sdp.flows.delivery.services import scan_job, snapshot_job

JOBS = {"scan": scan_job.run, "snapshot": snapshot_job.run}
