# For `promtool test rules`. Of two servers, every alert fires for the sick one and none for the other.
rule_files: [alerts.yml]
evaluation_interval: 5m
tests:
  - interval: 5m
    input_series:
      - {series: 'up{job="emosweep",instance="sick"}', values: 0x600}
      - {series: 'up{job="emosweep",instance="well"}', values: 1x600}
      - {series: 'emosweep_queue_depth{instance="sick"}', values: 9x600}
      - {series: 'emosweep_queue_depth{instance="well"}', values: 9x600}
      - {series: 'emosweep_jobs{instance="sick",kind="train",state="running"}', values: 0x600}
      - {series: 'emosweep_jobs{instance="well",kind="train",state="running"}', values: 0x600}
      - {series: 'emosweep_jobs{instance="well",kind="encode",state="running"}', values: 1x600}
      - {series: 'emosweep_workers{instance="sick",state="out_of_service"}', values: 1x600}
      - {series: 'emosweep_workers{instance="well",state="away"}', values: 1x600}
      - {series: 'emosweep_attempts_lost_total{instance="sick",cause="worker"}', values: 0+9x600}
      - {series: 'emosweep_attempts_lost_total{instance="well",cause="yielded"}', values: 0+9x600}
      - {series: 'emosweep_commit_duration_seconds_bucket{instance="sick",le="0.5"}', values: 0x600}
      - {series: 'emosweep_commit_duration_seconds_bucket{instance="sick",le="1"}', values: 0+9x600}
      - {series: 'emosweep_commit_duration_seconds_bucket{instance="sick",le="+Inf"}', values: 0+9x600}
      - {series: 'emosweep_commit_duration_seconds_bucket{instance="well",le="0.5"}', values: 0+9x600}
      - {series: 'emosweep_commit_duration_seconds_bucket{instance="well",le="+Inf"}', values: 0+9x600}
      - {series: 'emosweep_http_requests_total{instance="sick",code="503"}', values: 0+9x600}
      - {series: 'emosweep_http_requests_total{instance="well",code="404"}', values: 0+9x600}
      - {series: 'emosweep_disk_size_bytes{instance="sick"}', values: 100x600}
      - {series: 'emosweep_disk_free_bytes{instance="sick"}', values: 9x600}
      - {series: 'emosweep_disk_size_bytes{instance="well"}', values: 100x600}
      - {series: 'emosweep_disk_free_bytes{instance="well"}', values: 11x600}
      - {series: 'emosweep_last_backup_timestamp_seconds{instance="sick"}', values: 0x600}
      - {series: 'emosweep_last_backup_timestamp_seconds{instance="well"}', values: 86400x600}
      - {series: 'emosweep_certificate_expiry_timestamp_seconds{instance="sick"}', values: 999999x600}
      - {series: 'emosweep_certificate_expiry_timestamp_seconds{instance="well"}', values: 9999999x600}
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertstate="firing"})
        eval_time: 50h
        exp_samples: [{labels: '{instance="sick"}', value: 9}]
