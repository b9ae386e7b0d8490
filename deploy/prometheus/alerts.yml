# Rules for Prometheus, for a scrape job called `emosweep`. See docs/operations.md.
groups:
  - name: emosweep
    rules:
      - alert: EmosweepDown
        expr: up{job="emosweep"} == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: The scheduler or its PostgreSQL does not answer.}
      - alert: EmosweepQueueStandsStill
        expr: >
          emosweep_queue_depth > 0
          and sum without (kind, state) (emosweep_jobs{state="running"}) == 0
        for: 30m
        labels: {severity: warning}
        annotations: {summary: Jobs wait and none runs. `emosweep jobs` says why.}
      - alert: EmosweepWorkerOutOfService
        expr: emosweep_workers{state="out_of_service"} > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Jobs keep failing on a worker. `emosweep workers` names it.}
      - alert: EmosweepLosesAttempts
        expr: increase(emosweep_attempts_lost_total{cause!="yielded"}[30m]) > 10
        labels: {severity: warning}
        annotations: {summary: Many jobs have had to start again. The log says why.}
      - alert: EmosweepCommitsAreSlow
        expr: histogram_quantile(0.99, rate(emosweep_commit_duration_seconds_bucket[10m])) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: PostgreSQL's disk is slow.}
      - alert: EmosweepRequestsFail
        expr: increase(emosweep_http_requests_total{code=~"5.."}[10m]) > 10
        labels: {severity: warning}
        annotations: {summary: The API fails. The log says why.}
      - alert: EmosweepDiskIsFilling
        expr: emosweep_disk_free_bytes / emosweep_disk_size_bytes < 0.1
        for: 5m
        labels: {severity: critical}
        annotations: {summary: The file store's disk has less than a tenth free.}
      - alert: EmosweepBackupIsOld
        expr: time() - emosweep_last_backup_timestamp_seconds > 2 * 86400
        for: 1h
        labels: {severity: warning}
        annotations: {summary: No backup has succeeded for two days.}
      - alert: EmosweepCertificateExpires
        expr: emosweep_certificate_expiry_timestamp_seconds - time() < 14 * 86400
        labels: {severity: warning}
        annotations: {summary: Renew the certificate and restart the scheduler.}
