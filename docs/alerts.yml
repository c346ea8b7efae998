# Example rules for Prometheus. Every process reports the same figures from the database, hence max().
groups:
  - name: marra
    rules:
      - alert: MarraNotScraped
        expr: absent(marra_database_up)
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No Marra process is answering scrapes.
          runbook: docs/runbook.md#the-database-is-down-or-requests-fail

      - alert: MarraDatabaseDown
        expr: min(marra_database_up) == 0
        for: 1m
        labels: { severity: page }
        annotations:
          summary: A process cannot reach the database and takes no payments.
          runbook: docs/runbook.md#the-database-is-down-or-requests-fail

      - alert: MarraWorkerBehind
        expr: max(marra_resolver_lag_seconds) > 60
        for: 2m
        labels: { severity: page }
        annotations:
          summary: Checks are overdue. See that a worker is running.
          runbook: docs/runbook.md#workers-are-behind

      - alert: MarraOutcomeUnknown
        expr: max(marra_unknown_outcome_oldest_seconds) > 600
        labels: { severity: page }
        annotations:
          summary: An outcome has been unknown for ten minutes.
          runbook: docs/runbook.md#a-payment-is-stuck-in-verifying

      - alert: MarraSlowResolution
        expr: >-
          histogram_quantile(0.95, sum by (le) (rate(marra_resolution_seconds_bucket{was_unknown="true"}[15m]))) > 60
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: Unknown outcomes are taking over a minute to resolve.
          runbook: docs/runbook.md#a-payment-is-stuck-in-verifying

      - alert: MarraProviderDown
        expr: max by (provider, account) (marra_breaker_state{state="open"}) == 1
        for: 1m
        labels: { severity: page }
        annotations:
          summary: "New charges on {{ $labels.account }} at {{ $labels.provider }} are being refused."
          runbook: docs/runbook.md#the-provider-is-down

      - alert: MarraRiskCheckDown
        expr: sum(rate(marra_blocked_charges_total{reason="risk_unavailable"}[5m])) > 0
        for: 6m
        labels: { severity: page }
        annotations:
          summary: New charges are stopping for want of a risk verdict. The log names the merchant.
          runbook: docs/runbook.md#charges-are-blocked

      - alert: MarraCardTesting
        expr: sum(increase(marra_blocked_charges_total{reason="too_many_attempts"}[10m])) > 100
        labels: { severity: ticket }
        annotations:
          summary: The limits on declines are refusing many attempts.
          runbook: docs/runbook.md#charges-are-blocked

      - alert: MarraServerErrors
        expr: >-
          sum(rate(marra_request_seconds_count{status=~"5.."}[5m])) / sum(rate(marra_request_seconds_count[5m])) > 0.02
        for: 5m
        labels: { severity: page }
        annotations:
          summary: More than one request in fifty is getting a 5xx.
          runbook: docs/runbook.md#the-database-is-down-or-requests-fail

      - alert: MarraQueueBehind
        expr: max by (queue) (marra_queue_oldest_seconds) > 600
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "Jobs on {{ $labels.queue }} have been due for ten minutes."
          runbook: docs/runbook.md#workers-are-behind

      - alert: MarraDeadLetters
        expr: max by (queue) (marra_dead_letters) > 0
        for: 4h
        labels: { severity: ticket }
        annotations:
          summary: "Dead letters on {{ $labels.queue }} are waiting for their owner."
          runbook: docs/runbook.md#dead-letters

      - alert: MarraBooksInDoubt
        expr: max by (kind) (marra_open_cases{kind=~"audit|mismatch|unknown_money"}) > 0
        labels: { severity: ticket }
        annotations:
          summary: "A case of the kind {{ $labels.kind }} is open."
          runbook: docs/runbook.md#the-audit-failed

      - alert: MarraAuditOverdue
        expr: max(marra_audit_age_seconds) > 30 * 3600
        labels: { severity: ticket }
        annotations:
          summary: An account has gone 30 hours without its daily audit.
          runbook: docs/runbook.md#the-audit-failed
