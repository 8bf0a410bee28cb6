# Model-labelled.
today: 2026-10-07
questions:
  - kind: plain
    question: current mrr
    sql: SELECT SUM(mrr_cents) / 100.0 FROM subscriptions WHERE status = 'active'
  - kind: plain
    question: how many paying customers do we have
    sql: SELECT COUNT(DISTINCT account_id) FROM subscriptions WHERE status = 'active'
  - kind: plain
    question: who's on a trial right now
    sql: SELECT a.name FROM accounts a JOIN subscriptions s ON s.account_id = a.id WHERE s.status = 'trialing'
  - kind: plain
    question: enterprise accounts without a csm
    sql: SELECT name FROM accounts WHERE segment = 'enterprise' AND success_manager_id IS NULL
  - kind: plain
    question: unpaid invocies over $5,000
    sql: SELECT number FROM invoices WHERE status = 'open' AND total_cents > 500000
    alternatives:
      - SELECT number FROM invoices WHERE status IN ('open', 'uncollectible') AND total_cents > 500000
      - SELECT id FROM invoices WHERE status = 'open' AND total_cents > 500000
      - SELECT id FROM invoices WHERE status IN ('open', 'uncollectible') AND total_cents > 500000
  - kind: plain
    question: what do we charge per seat on the Business plan
    sql: SELECT monthly_seat_price_cents / 100.0 FROM plans WHERE name = 'Business'
  - kind: plain
    question: number of active annual subs with auto renew turned off
    sql: SELECT COUNT(*) FROM subscriptions WHERE status = 'active' AND billing_interval = 'annual' AND auto_renew = 0
  - kind: period
    question: billings last quarter
    sql: SELECT SUM(i.total_cents) / 100.0 FROM invoices i WHERE i.issued_at >= unixepoch('2026-07-01') AND i.issued_at < unixepoch('2026-10-01') AND i.status <> 'void'
    alternatives:
      - SELECT SUM(i.total_cents) / 100.0 FROM invoices i WHERE i.issued_at >= unixepoch('2026-07-01') AND i.issued_at < unixepoch('2026-10-01')
      - SELECT SUM(i.subtotal_cents - i.discount_cents) / 100.0 FROM invoices i WHERE i.issued_at >= unixepoch('2026-07-01') AND i.issued_at < unixepoch('2026-10-01') AND i.status <> 'void'
      - SELECT SUM(i.subtotal_cents - i.discount_cents) / 100.0 FROM invoices i WHERE i.issued_at >= unixepoch('2026-07-01') AND i.issued_at < unixepoch('2026-10-01')
  - kind: period
    question: cash collected mtd
    sql: SELECT SUM(amount_cents) / 100.0 FROM payments WHERE status = 'succeeded' AND created_at >= unixepoch('2026-10-01') AND created_at < unixepoch('2026-10-08')
  - kind: period
    question: how many signups last week
    sql: SELECT COUNT(*) FROM accounts WHERE created_at >= unixepoch('2026-09-28') AND created_at < unixepoch('2026-10-05')
  - kind: period
    question: How much MRR did we lose to cancellations in H1?
    sql: SELECT SUM(mrr_cents) / 100.0 FROM subscriptions WHERE cancelled_at >= unixepoch('2026-01-01') AND cancelled_at < unixepoch('2026-07-01')
  - kind: period
    question: total refunded in the past 90 days
    sql: SELECT SUM(amount_cents) / 100.0 FROM refunds WHERE refunded_at >= unixepoch('2026-07-09')
    alternatives:
      - SELECT SUM(amount_cents) / 100.0 FROM refunds WHERE refunded_at >= unixepoch('2026-07-10')
  - kind: period
    question: which annual contracts are up for renewal next month
    sql: SELECT a.name FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.billing_interval = 'annual' AND s.status = 'active' AND s.current_period_ends_at >= unixepoch('2026-11-01') AND s.current_period_ends_at < unixepoch('2026-12-01')
    alternatives:
      - SELECT a.name FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.billing_interval = 'annual' AND s.status = 'active' AND s.current_period_ends_at >= unixepoch('2026-11-01') AND s.current_period_ends_at < unixepoch('2026-12-01') AND s.auto_renew = 1
      - SELECT s.id FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.billing_interval = 'annual' AND s.status = 'active' AND s.current_period_ends_at >= unixepoch('2026-11-01') AND s.current_period_ends_at < unixepoch('2026-12-01')
      - SELECT s.id FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.billing_interval = 'annual' AND s.status = 'active' AND s.current_period_ends_at >= unixepoch('2026-11-01') AND s.current_period_ends_at < unixepoch('2026-12-01') AND s.auto_renew = 1
  - kind: period
    question: upgrade count since april 15
    sql: SELECT COUNT(*) FROM plan_changes WHERE change_type = 'upgrade' AND changed_at >= unixepoch('2026-04-15')
  - kind: grain
    question: new accounts per month this year
    sql: SELECT date(created_at, 'unixepoch', 'start of month'), COUNT(*) FROM accounts WHERE created_at >= unixepoch('2026-01-01') GROUP BY 1
  - kind: grain
    question: quarterly billings
    sql: SELECT printf('%s-%02d-01', strftime('%Y', i.issued_at, 'unixepoch'), (strftime('%m', i.issued_at, 'unixepoch') - 1) / 3 * 3 + 1), SUM(i.total_cents) / 100.0 FROM invoices i WHERE i.status <> 'void' GROUP BY 1
    alternatives:
      - SELECT printf('%s-%02d-01', strftime('%Y', i.issued_at, 'unixepoch'), (strftime('%m', i.issued_at, 'unixepoch') - 1) / 3 * 3 + 1), SUM(i.total_cents) / 100.0 FROM invoices i GROUP BY 1
      - SELECT printf('%s-%02d-01', strftime('%Y', i.issued_at, 'unixepoch'), (strftime('%m', i.issued_at, 'unixepoch') - 1) / 3 * 3 + 1), SUM(i.subtotal_cents - i.discount_cents) / 100.0 FROM invoices i WHERE i.status <> 'void' GROUP BY 1
      - SELECT printf('%s-%02d-01', strftime('%Y', i.issued_at, 'unixepoch'), (strftime('%m', i.issued_at, 'unixepoch') - 1) / 3 * 3 + 1), SUM(i.subtotal_cents - i.discount_cents) / 100.0 FROM invoices i GROUP BY 1
  - kind: grain
    question: number of failed payments week by week since aug 3
    sql: SELECT date(created_at, 'unixepoch', '-6 days', 'weekday 1'), COUNT(*) FROM payments WHERE status = 'failed' AND created_at >= unixepoch('2026-08-03') GROUP BY 1
  - kind: grain
    question: signups by hour of day
    sql: SELECT CAST(strftime('%H', created_at, 'unixepoch') AS INTEGER), COUNT(*) FROM accounts GROUP BY 1
  - kind: grain
    question: procesing fees paid each year
    sql: SELECT date(created_at, 'unixepoch', 'start of year'), SUM(fee_cents) / 100.0 FROM payments GROUP BY 1
  - kind: breakdown
    question: mrr by plan
    sql: SELECT p.name, SUM(s.mrr_cents) / 100.0 FROM subscriptions s JOIN plans p ON p.id = s.plan_id WHERE s.status = 'active' GROUP BY p.id
  - kind: breakdown
    question: why do people cancel? counts by reason
    sql: SELECT cancellation_reason, COUNT(*) FROM subscriptions WHERE status = 'cancelled' GROUP BY 1
    alternatives:
      - SELECT cancellation_reason, COUNT(*) FROM subscriptions WHERE status = 'cancelled' AND cancellation_reason IS NOT NULL GROUP BY 1
  - kind: breakdown
    question: active subs and seats by segment and billing cycle
    sql: SELECT a.segment, s.billing_interval, COUNT(*), SUM(s.seats) FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.status = 'active' GROUP BY 1, 2
  - kind: breakdown
    question: tax invoiced per country 2025
    sql: SELECT a.country, SUM(i.tax_cents) / 100.0 FROM invoices i JOIN accounts a ON a.id = i.account_id WHERE i.issued_at >= unixepoch('2025-01-01') AND i.issued_at < unixepoch('2026-01-01') AND i.status <> 'void' GROUP BY 1
    alternatives:
      - SELECT a.country, SUM(i.tax_cents) / 100.0 FROM invoices i JOIN accounts a ON a.id = i.account_id WHERE i.issued_at >= unixepoch('2025-01-01') AND i.issued_at < unixepoch('2026-01-01') GROUP BY 1
  - kind: breakdown
    question: active mrr each success manager looks after
    sql: SELECT e.first_name, e.last_name, SUM(s.mrr_cents) / 100.0 FROM subscriptions s JOIN accounts a ON a.id = s.account_id JOIN employees e ON e.id = a.success_manager_id WHERE s.status = 'active' GROUP BY e.id
    alternatives:
      - SELECT e.first_name, e.last_name, SUM(s.mrr_cents) / 100.0 FROM subscriptions s JOIN accounts a ON a.id = s.account_id LEFT JOIN employees e ON e.id = a.success_manager_id WHERE s.status = 'active' GROUP BY e.id
  - kind: computed
    question: whats our ARR
    sql: SELECT SUM(mrr_cents) * 12 / 100.0 FROM subscriptions WHERE status = 'active'
  - kind: computed
    question: avg mrr per paying account
    sql: SELECT SUM(mrr_cents) / 100.0 / COUNT(DISTINCT account_id) FROM subscriptions WHERE status = 'active'
  - kind: computed
    question: how much have we billed for api overages ytd
    sql: SELECT SUM(l.quantity * l.unit_price_cents) / 100.0 FROM invoice_lines l JOIN invoices i ON i.id = l.invoice_id WHERE l.line_type = 'api_overage' AND i.issued_at >= unixepoch('2026-01-01') AND i.status <> 'void'
    alternatives:
      - SELECT SUM(l.quantity * l.unit_price_cents) / 100.0 FROM invoice_lines l JOIN invoices i ON i.id = l.invoice_id WHERE l.line_type = 'api_overage' AND i.issued_at >= unixepoch('2026-01-01')
      - SELECT SUM(l.quantity * l.unit_price_cents * (1 - 1.0 * i.discount_cents / i.subtotal_cents)) / 100.0 FROM invoice_lines l JOIN invoices i ON i.id = l.invoice_id WHERE l.line_type = 'api_overage' AND i.issued_at >= unixepoch('2026-01-01') AND i.status <> 'void'
      - SELECT SUM(l.quantity * l.unit_price_cents * (1 - 1.0 * i.discount_cents / i.subtotal_cents)) / 100.0 FROM invoice_lines l JOIN invoices i ON i.id = l.invoice_id WHERE l.line_type = 'api_overage' AND i.issued_at >= unixepoch('2026-01-01')
  - kind: computed
    question: median seat count on active subscriptions
    sql: SELECT AVG(seats) FROM (SELECT seats, ROW_NUMBER() OVER (ORDER BY seats) AS row_index, COUNT(*) OVER () AS row_count FROM subscriptions WHERE status = 'active') WHERE row_index IN ((row_count + 1) / 2, (row_count + 2) / 2)
  - kind: computed
    question: september collections net of processing fees
    sql: SELECT SUM(amount_cents - fee_cents) / 100.0 FROM payments WHERE status = 'succeeded' AND created_at >= unixepoch('2026-09-01') AND created_at < unixepoch('2026-10-01')
  - kind: duration
    question: avg days from trial start to going paid
    sql: SELECT AVG((activated_at - trial_started_at) / 86400.0) FROM subscriptions WHERE activated_at IS NOT NULL AND trial_started_at IS NOT NULL
    alternatives:
      - SELECT AVG((activated_at - trial_started_at) / 86400) FROM subscriptions WHERE activated_at IS NOT NULL AND trial_started_at IS NOT NULL
      - SELECT AVG(activated_at / 86400 - trial_started_at / 86400) FROM subscriptions WHERE activated_at IS NOT NULL AND trial_started_at IS NOT NULL
  - kind: duration
    question: On average, how many days did churned subscriptions last before cancelling?
    sql: SELECT AVG((cancelled_at - activated_at) / 86400.0) FROM subscriptions WHERE cancelled_at IS NOT NULL
    alternatives:
      - SELECT AVG((cancelled_at - activated_at) / 86400) FROM subscriptions WHERE cancelled_at IS NOT NULL
      - SELECT AVG(cancelled_at / 86400 - activated_at / 86400) FROM subscriptions WHERE cancelled_at IS NOT NULL
      - SELECT AVG((cancelled_at - COALESCE(trial_started_at, activated_at)) / 86400.0) FROM subscriptions WHERE cancelled_at IS NOT NULL
  - kind: duration
    question: days to get paid, by segment
    sql: SELECT a.segment, AVG((i.paid_at - i.issued_at) / 86400.0) FROM invoices i JOIN accounts a ON a.id = i.account_id WHERE i.paid_at IS NOT NULL GROUP BY 1
    alternatives:
      - SELECT a.segment, AVG((i.paid_at - i.issued_at) / 86400) FROM invoices i JOIN accounts a ON a.id = i.account_id WHERE i.paid_at IS NOT NULL GROUP BY 1
      - SELECT a.segment, AVG(i.paid_at / 86400 - i.issued_at / 86400) FROM invoices i JOIN accounts a ON a.id = i.account_id WHERE i.paid_at IS NOT NULL GROUP BY 1
  - kind: duration
    question: open invoices 30+ days overdue
    sql: SELECT number FROM invoices WHERE status = 'open' AND due_at < unixepoch('2026-09-08')
    alternatives:
      - SELECT number FROM invoices WHERE status = 'open' AND due_at < unixepoch('2026-09-07')
      - SELECT id FROM invoices WHERE status = 'open' AND due_at < unixepoch('2026-09-08')
      - SELECT id FROM invoices WHERE status = 'open' AND due_at < unixepoch('2026-09-07')
  - kind: ratio
    question: trial to paid conversion rate
    percent: true
    sql: SELECT 100.0 * COUNT(activated_at) / COUNT(*) FROM subscriptions WHERE trial_started_at IS NOT NULL
    alternatives:
      - SELECT 100.0 * COUNT(activated_at) / COUNT(*) FROM subscriptions WHERE trial_started_at IS NOT NULL AND status <> 'trialing'
  - kind: ratio
    question: payment failure rate by method
    percent: true
    sql: SELECT method, 100.0 * SUM(status = 'failed') / COUNT(*) FROM payments GROUP BY 1
  - kind: ratio
    question: what % of mrr comes from outside the US
    percent: true
    sql: SELECT 100.0 * SUM(s.mrr_cents * (a.country <> 'United States')) / SUM(s.mrr_cents) FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.status = 'active'
  - kind: ratio
    question: of the subscriptions that were live on jan 1, what share has cancelled since
    percent: true
    sql: SELECT 100.0 * COUNT(cancelled_at) / COUNT(*) FROM subscriptions WHERE activated_at < unixepoch('2026-01-01') AND (cancelled_at IS NULL OR cancelled_at >= unixepoch('2026-01-01'))
    alternatives:
      - SELECT 100.0 * COUNT(cancelled_at) / COUNT(*) FROM subscriptions WHERE activated_at < unixepoch('2026-01-02') AND (cancelled_at IS NULL OR cancelled_at >= unixepoch('2026-01-01'))
  - kind: ranking
    question: 10 largest customers by mrr
    ordered: true
    sql: SELECT a.name, SUM(s.mrr_cents) / 100.0 FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.status = 'active' GROUP BY a.id ORDER BY 2 DESC LIMIT 10
  - kind: ranking
    question: most used promo code
    sql: SELECT c.code, COUNT(*) FROM subscriptions s JOIN coupons c ON c.id = s.coupon_id GROUP BY c.id ORDER BY 2 DESC LIMIT 1
  - kind: ranking
    question: top 2 accounts in each segment by total payments recieved
    sql: SELECT segment, name, amount FROM (SELECT a.segment, a.name, SUM(p.amount_cents) / 100.0 AS amount, RANK() OVER (PARTITION BY a.segment ORDER BY SUM(p.amount_cents) DESC) AS amount_rank FROM payments p JOIN invoices i ON i.id = p.invoice_id JOIN accounts a ON a.id = i.account_id WHERE p.status = 'succeeded' GROUP BY a.id) WHERE amount_rank <= 2
  - kind: ranking
    question: which channel brought the fewest signups in 2025
    sql: SELECT acquisition_channel, COUNT(*) FROM accounts WHERE created_at >= unixepoch('2025-01-01') AND created_at < unixepoch('2026-01-01') GROUP BY 1 ORDER BY 2 LIMIT 1
  - kind: ranking
    question: rank the sales reps by billings this year
    ordered: true
    sql: SELECT e.first_name, e.last_name, SUM(i.total_cents) / 100.0 FROM invoices i JOIN accounts a ON a.id = i.account_id JOIN employees e ON e.id = a.sales_rep_id WHERE i.issued_at >= unixepoch('2026-01-01') AND i.status <> 'void' GROUP BY e.id ORDER BY 3 DESC
    alternatives:
      - SELECT e.first_name, e.last_name, SUM(i.total_cents) / 100.0 FROM invoices i JOIN accounts a ON a.id = i.account_id JOIN employees e ON e.id = a.sales_rep_id WHERE i.issued_at >= unixepoch('2026-01-01') GROUP BY e.id ORDER BY 3 DESC
      - SELECT e.first_name, e.last_name, SUM(i.subtotal_cents - i.discount_cents) / 100.0 FROM invoices i JOIN accounts a ON a.id = i.account_id JOIN employees e ON e.id = a.sales_rep_id WHERE i.issued_at >= unixepoch('2026-01-01') AND i.status <> 'void' GROUP BY e.id ORDER BY 3 DESC
      - SELECT e.first_name, e.last_name, SUM(i.subtotal_cents - i.discount_cents) / 100.0 FROM invoices i JOIN accounts a ON a.id = i.account_id JOIN employees e ON e.id = a.sales_rep_id WHERE i.issued_at >= unixepoch('2026-01-01') GROUP BY e.id ORDER BY 3 DESC
  - kind: window
    question: running total of signups by quarter
    sql: SELECT printf('%s-%02d-01', strftime('%Y', created_at, 'unixepoch'), (strftime('%m', created_at, 'unixepoch') - 1) / 3 * 3 + 1), SUM(COUNT(*)) OVER (ORDER BY MIN(created_at)) FROM accounts GROUP BY 1
  - kind: window
    question: mom % growth in cash collected, 2026
    percent: true
    sql: WITH monthly AS (SELECT date(created_at, 'unixepoch', 'start of month') AS month, SUM(amount_cents) AS amount FROM payments WHERE status = 'succeeded' AND created_at >= unixepoch('2025-12-01') AND created_at < unixepoch('2026-10-08') GROUP BY 1) SELECT month, growth FROM (SELECT month, 100.0 * amount / LAG(amount) OVER (ORDER BY month) - 100 AS growth FROM monthly) WHERE month >= '2026-01-01'
    alternatives:
      - WITH monthly AS (SELECT date(created_at, 'unixepoch', 'start of month') AS month, SUM(amount_cents) AS amount FROM payments WHERE status = 'succeeded' AND created_at >= unixepoch('2025-12-01') AND created_at < unixepoch('2026-10-08') GROUP BY 1) SELECT month, growth FROM (SELECT month, 100.0 * amount / LAG(amount) OVER (ORDER BY month) - 100 AS growth FROM monthly) WHERE month >= '2026-01-01' AND growth IS NOT NULL
      - WITH monthly AS (SELECT date(created_at, 'unixepoch', 'start of month') AS month, SUM(amount_cents) AS amount FROM payments WHERE status = 'succeeded' AND created_at >= unixepoch('2025-12-01') AND created_at < unixepoch('2026-10-01') GROUP BY 1) SELECT month, growth FROM (SELECT month, 100.0 * amount / LAG(amount) OVER (ORDER BY month) - 100 AS growth FROM monthly) WHERE month >= '2026-01-01'
      - WITH monthly AS (SELECT date(created_at, 'unixepoch', 'start of month') AS month, SUM(amount_cents) AS amount FROM payments WHERE status = 'succeeded' AND created_at >= unixepoch('2025-12-01') AND created_at < unixepoch('2026-10-01') GROUP BY 1) SELECT month, growth FROM (SELECT month, 100.0 * amount / LAG(amount) OVER (ORDER BY month) - 100 AS growth FROM monthly) WHERE month >= '2026-01-01' AND growth IS NOT NULL
      - WITH monthly AS (SELECT date(created_at, 'unixepoch', 'start of month') AS month, SUM(amount_cents) AS amount FROM payments WHERE status = 'succeeded' AND created_at >= unixepoch('2026-01-01') AND created_at < unixepoch('2026-10-08') GROUP BY 1) SELECT month, growth FROM (SELECT month, 100.0 * amount / LAG(amount) OVER (ORDER BY month) - 100 AS growth FROM monthly) WHERE month >= '2026-01-01'
      - WITH monthly AS (SELECT date(created_at, 'unixepoch', 'start of month') AS month, SUM(amount_cents) AS amount FROM payments WHERE status = 'succeeded' AND created_at >= unixepoch('2026-01-01') AND created_at < unixepoch('2026-10-08') GROUP BY 1) SELECT month, growth FROM (SELECT month, 100.0 * amount / LAG(amount) OVER (ORDER BY month) - 100 AS growth FROM monthly) WHERE month >= '2026-01-01' AND growth IS NOT NULL
      - WITH monthly AS (SELECT date(created_at, 'unixepoch', 'start of month') AS month, SUM(amount_cents) AS amount FROM payments WHERE status = 'succeeded' AND created_at >= unixepoch('2026-01-01') AND created_at < unixepoch('2026-10-01') GROUP BY 1) SELECT month, growth FROM (SELECT month, 100.0 * amount / LAG(amount) OVER (ORDER BY month) - 100 AS growth FROM monthly) WHERE month >= '2026-01-01'
      - WITH monthly AS (SELECT date(created_at, 'unixepoch', 'start of month') AS month, SUM(amount_cents) AS amount FROM payments WHERE status = 'succeeded' AND created_at >= unixepoch('2026-01-01') AND created_at < unixepoch('2026-10-01') GROUP BY 1) SELECT month, growth FROM (SELECT month, 100.0 * amount / LAG(amount) OVER (ORDER BY month) - 100 AS growth FROM monthly) WHERE month >= '2026-01-01' AND growth IS NOT NULL
  - kind: window
    question: number of cancellations in Q3 vs Q2
    sql: SELECT printf('%s-%02d-01', strftime('%Y', cancelled_at, 'unixepoch'), (strftime('%m', cancelled_at, 'unixepoch') - 1) / 3 * 3 + 1), COUNT(*) FROM subscriptions WHERE cancelled_at >= unixepoch('2026-04-01') AND cancelled_at < unixepoch('2026-10-01') GROUP BY 1
    alternatives:
      - SELECT SUM(cancelled_at >= unixepoch('2026-07-01') AND cancelled_at < unixepoch('2026-10-01')), SUM(cancelled_at >= unixepoch('2026-04-01') AND cancelled_at < unixepoch('2026-07-01')) FROM subscriptions
      - SELECT COUNT(*) FROM subscriptions WHERE cancelled_at >= unixepoch('2026-04-01') AND cancelled_at < unixepoch('2026-10-01') GROUP BY cancelled_at >= unixepoch('2026-07-01')
  - kind: absence
    question: accounts that signed up but never started a trial or subscription
    sql: SELECT name FROM accounts WHERE id NOT IN (SELECT account_id FROM subscriptions)
  - kind: absence
    question: any coupons nobody has redeemed?
    sql: SELECT code FROM coupons c WHERE NOT EXISTS (SELECT 1 FROM subscriptions s WHERE s.coupon_id = c.id)
  - kind: structure
    question: how many active subs have 1-9, 10-49 and 50+ seats
    sql: SELECT COUNT(*) FROM subscriptions WHERE status = 'active' GROUP BY CASE WHEN seats < 10 THEN 0 WHEN seats < 50 THEN 1 ELSE 2 END
    alternatives:
      - SELECT SUM(seats < 10), SUM(seats BETWEEN 10 AND 49), SUM(seats >= 50) FROM subscriptions WHERE status = 'active'
  - kind: structure
    question: cash in and refunds out side by side for each year
    sql: WITH collected AS (SELECT date(created_at, 'unixepoch', 'start of year') AS year, SUM(amount_cents) / 100.0 AS amount FROM payments WHERE status = 'succeeded' GROUP BY 1), refunded AS (SELECT date(refunded_at, 'unixepoch', 'start of year') AS year, SUM(amount_cents) / 100.0 AS amount FROM refunds GROUP BY 1) SELECT year, collected.amount, refunded.amount FROM collected LEFT JOIN refunded USING (year)
  - kind: structure
    question: customers who have refered at least 2 other accounts
    sql: SELECT r.name FROM accounts r JOIN accounts a ON a.referred_by_account_id = r.id GROUP BY r.id HAVING COUNT(*) >= 2
  - kind: unanswerable
    question: cac by channel
    unanswerable: true
  - kind: unanswerable
    question: daily active users last month
    unanswerable: true
  - turns:
      - question: active mrr by country
        sql: SELECT a.country, SUM(s.mrr_cents) / 100.0 FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.status = 'active' GROUP BY 1
      - question: just smb
        sql: SELECT a.country, SUM(s.mrr_cents) / 100.0 FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.status = 'active' AND a.segment = 'smb' GROUP BY 1
      - question: by industry instead
        sql: SELECT a.industry, SUM(s.mrr_cents) / 100.0 FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.status = 'active' AND a.segment = 'smb' GROUP BY 1
        alternatives:
          - SELECT a.industry, SUM(s.mrr_cents) / 100.0 FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.status = 'active' AND a.segment = 'smb' AND a.industry IS NOT NULL GROUP BY 1
  - turns:
      - question: how many subscriptions churned last month
        sql: SELECT COUNT(*) FROM subscriptions WHERE cancelled_at >= unixepoch('2026-09-01') AND cancelled_at < unixepoch('2026-10-01')
      - question: which customers were they
        sql: SELECT a.name FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.cancelled_at >= unixepoch('2026-09-01') AND s.cancelled_at < unixepoch('2026-10-01')
        alternatives:
          - SELECT DISTINCT a.name FROM subscriptions s JOIN accounts a ON a.id = s.account_id WHERE s.cancelled_at >= unixepoch('2026-09-01') AND s.cancelled_at < unixepoch('2026-10-01')
  - turns:
      - question: refund amounts by reason this year
        sql: SELECT reason, SUM(amount_cents) / 100.0 FROM refunds WHERE refunded_at >= unixepoch('2026-01-01') GROUP BY 1
      - question: what about 2025
        sql: SELECT reason, SUM(amount_cents) / 100.0 FROM refunds WHERE refunded_at >= unixepoch('2025-01-01') AND refunded_at < unixepoch('2026-01-01') GROUP BY 1
      - question: add the number of refunds too
        sql: SELECT reason, SUM(amount_cents) / 100.0, COUNT(*) FROM refunds WHERE refunded_at >= unixepoch('2025-01-01') AND refunded_at < unixepoch('2026-01-01') GROUP BY 1
  - turns:
      - question: how many upgrades from Team to Business have we had
        sql: SELECT COUNT(*) FROM plan_changes c JOIN plans f ON f.id = c.from_plan_id JOIN plans t ON t.id = c.to_plan_id WHERE f.name = 'Team' AND t.name = 'Business'
      - question: how much mrr did those add
        sql: SELECT SUM(c.mrr_delta_cents) / 100.0 FROM plan_changes c JOIN plans f ON f.id = c.from_plan_id JOIN plans t ON t.id = c.to_plan_id WHERE f.name = 'Team' AND t.name = 'Business'
      - question: per year
        sql: SELECT date(c.changed_at, 'unixepoch', 'start of year'), SUM(c.mrr_delta_cents) / 100.0 FROM plan_changes c JOIN plans f ON f.id = c.from_plan_id JOIN plans t ON t.id = c.to_plan_id WHERE f.name = 'Team' AND t.name = 'Business' GROUP BY 1
  - turns:
      - question: total value of invoices written off as uncollectible
        sql: SELECT SUM(total_cents) / 100.0 FROM invoices WHERE status = 'uncollectible'
      - question: worst 5 accounts
        ordered: true
        sql: SELECT a.name, SUM(i.total_cents) / 100.0 FROM invoices i JOIN accounts a ON a.id = i.account_id WHERE i.status = 'uncollectible' GROUP BY a.id ORDER BY 2 DESC LIMIT 5
