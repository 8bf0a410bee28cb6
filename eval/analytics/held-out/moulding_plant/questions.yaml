# Model-labelled.
today: 2026-03-17
questions:
- kind: plain
  question: how many presses do we have in service
  sql: SELECT COUNT(*) FROM machines WHERE is_active = 1
- kind: plain
  question: operators with a forklift ticket
  sql: SELECT first_name, last_name FROM employees WHERE job_title = 'Operator' AND is_forklift_certified = 1
- kind: plain
  question: Which spares are below their reorder point?
  sql: SELECT name FROM spare_parts WHERE quantity_on_hand < reorder_level
- kind: plain
  question: when was press 7 put in and who makes it
  sql: SELECT installed_on, manufacturer FROM machines WHERE name = 'Press 7'
- kind: plain
  question: how many stoppages have no reason logged
  sql: SELECT COUNT(*) FROM downtime_events WHERE reason IS NULL
- kind: plain
  question: food grade hdpe products
  sql: SELECT name FROM products WHERE is_food_grade = 1 AND resin = 'HDPE'
  alternatives:
  - SELECT sku FROM products WHERE is_food_grade = 1 AND resin = 'HDPE'
- kind: plain
  question: number of breakdwons longer than 4 hours
  sql: SELECT COUNT(*) FROM downtime_events WHERE reason = 'Breakdown' AND duration_minutes > 240
- kind: period
  question: good parts made yesterday
  sql: SELECT SUM(r.good_quantity) FROM production_runs r WHERE date(r.started_at) = '2026-03-16'
  alternatives:
  - SELECT SUM(r.good_quantity) FROM production_runs r WHERE date(r.started_at) = '2026-03-16' AND r.status = 'completed'
  - SELECT SUM(r.good_quantity) FROM production_runs r WHERE date(r.ended_at) = '2026-03-16'
  - SELECT SUM(r.good_quantity) FROM production_runs r WHERE date(r.ended_at) = '2026-03-16' AND r.status = 'completed'
- kind: period
  question: unplanned downtime minutes mtd
  sql: SELECT SUM(duration_minutes) FROM downtime_events WHERE is_planned = 0 AND started_at >= '2026-03-01'
- kind: period
  question: How many pieces did we scrap last quarter?
  sql: SELECT SUM(s.quantity) FROM scrap_entries s JOIN production_runs r ON r.id = s.production_run_id WHERE r.started_at >= '2025-10-01' AND r.started_at < '2026-01-01'
  alternatives:
  - SELECT SUM(s.quantity) FROM scrap_entries s JOIN production_runs r ON r.id = s.production_run_id WHERE r.started_at >= '2025-10-01' AND r.started_at < '2026-01-01' AND r.status = 'completed'
  - SELECT SUM(s.quantity) FROM scrap_entries s JOIN production_runs r ON r.id = s.production_run_id WHERE r.ended_at >= '2025-10-01' AND r.ended_at < '2026-01-01'
  - SELECT SUM(s.quantity) FROM scrap_entries s JOIN production_runs r ON r.id = s.production_run_id WHERE r.ended_at >= '2025-10-01' AND r.ended_at < '2026-01-01' AND r.status = 'completed'
- kind: period
  question: kwh used in the first half of 2025
  sql: SELECT SUM(r.energy_kwh) FROM production_runs r WHERE r.started_at >= '2025-01-01' AND r.started_at < '2025-07-01'
  alternatives:
  - SELECT SUM(r.energy_kwh) FROM production_runs r WHERE r.ended_at >= '2025-01-01' AND r.ended_at < '2025-07-01'
- kind: period
  question: how many PMs have we finished since november
  sql: SELECT COUNT(*) FROM work_orders WHERE maintenance_type = 'preventive' AND completed_on >= '2025-11-01'
  alternatives:
  - SELECT COUNT(*) FROM work_orders WHERE maintenance_type = 'preventive' AND completed_on >= '2025-12-01'
- kind: period
  question: aborted run count, last 6 months
  sql: SELECT COUNT(*) FROM production_runs WHERE status = 'aborted' AND started_at >= '2025-09-17'
  alternatives:
  - SELECT COUNT(*) FROM production_runs WHERE status = 'aborted' AND started_at >= '2025-09-18'
  - SELECT COUNT(*) FROM production_runs WHERE status = 'aborted' AND started_at >= '2025-09-01' AND started_at < '2026-03-01'
  - SELECT COUNT(*) FROM production_runs WHERE status = 'aborted' AND started_at >= '2025-10-01'
- kind: period
  question: how many work orders were raised two months ago
  sql: SELECT COUNT(*) FROM work_orders w WHERE w.opened_on >= '2026-01-01' AND w.opened_on < '2026-02-01'
  alternatives:
  - SELECT COUNT(*) FROM work_orders w WHERE w.opened_on >= '2026-01-01' AND w.opened_on < '2026-02-01' AND w.status != 'cancelled'
- kind: grain
  question: daily output last week
  sql: SELECT date(r.started_at), SUM(r.good_quantity) FROM production_runs r WHERE r.started_at >= '2026-03-09' AND r.started_at < '2026-03-16' GROUP BY 1
  alternatives:
  - SELECT date(r.started_at), SUM(r.good_quantity) FROM production_runs r WHERE r.started_at >= '2026-03-09' AND r.started_at < '2026-03-16' AND r.status = 'completed' GROUP BY 1
  - SELECT date(r.ended_at), SUM(r.good_quantity) FROM production_runs r WHERE r.ended_at >= '2026-03-09' AND r.ended_at < '2026-03-16' GROUP BY 1
  - SELECT date(r.ended_at), SUM(r.good_quantity) FROM production_runs r WHERE r.ended_at >= '2026-03-09' AND r.ended_at < '2026-03-16' AND r.status = 'completed' GROUP BY 1
- kind: grain
  question: downtime hrs month by month 2025
  sql: SELECT date(started_at, 'start of month'), SUM(duration_minutes) / 60.0 FROM downtime_events WHERE started_at >= '2025-01-01' AND started_at < '2026-01-01' GROUP BY 1
- kind: grain
  question: number of breakdowns for each hour of the day
  sql: SELECT CAST(strftime('%H', started_at) AS INTEGER), COUNT(*) FROM downtime_events WHERE reason = 'Breakdown' GROUP BY 1
- kind: grain
  question: quarterly maintenence labor hours
  sql: SELECT printf('%s-%02d-01', strftime('%Y', completed_on), (strftime('%m', completed_on) - 1) / 3 * 3 + 1), SUM(labor_hours) FROM work_orders WHERE status = 'completed' GROUP BY 1
  alternatives:
  - SELECT printf('%s-%02d-01', strftime('%Y', opened_on), (strftime('%m', opened_on) - 1) / 3 * 3 + 1), SUM(labor_hours) FROM work_orders WHERE status = 'completed' GROUP BY 1
- kind: grain
  question: how many runs do we start on each weekday, mon through sun
  sql: SELECT CASE CAST(strftime('%w', r.started_at) AS INTEGER) WHEN 0 THEN 'Sunday' WHEN 1 THEN 'Monday' WHEN 2 THEN 'Tuesday' WHEN 3 THEN 'Wednesday' WHEN 4 THEN 'Thursday' WHEN 5 THEN 'Friday' WHEN 6 THEN 'Saturday' END, COUNT(*) FROM production_runs r GROUP BY 1
  alternatives:
  - SELECT CASE CAST(strftime('%w', r.started_at) AS INTEGER) WHEN 0 THEN 'Sunday' WHEN 1 THEN 'Monday' WHEN 2 THEN 'Tuesday' WHEN 3 THEN 'Wednesday' WHEN 4 THEN 'Thursday' WHEN 5 THEN 'Friday' WHEN 6 THEN 'Saturday' END, COUNT(*) FROM production_runs r WHERE r.status = 'completed' GROUP BY 1
  - SELECT CAST(strftime('%w', r.started_at) AS INTEGER), COUNT(*) FROM production_runs r GROUP BY 1
  - SELECT CAST(strftime('%w', r.started_at) AS INTEGER), COUNT(*) FROM production_runs r WHERE r.status = 'completed' GROUP BY 1
- kind: breakdown
  question: scrapped pcs by defect
  sql: SELECT t.name, SUM(s.quantity) FROM scrap_entries s JOIN defect_types t ON t.id = s.defect_type_id GROUP BY t.id
  alternatives:
  - SELECT t.name, SUM(s.quantity) FROM defect_types t LEFT JOIN scrap_entries s ON t.id = s.defect_type_id GROUP BY t.id
  - SELECT t.name, COALESCE(SUM(s.quantity), 0) FROM defect_types t LEFT JOIN scrap_entries s ON t.id = s.defect_type_id GROUP BY t.id
- kind: breakdown
  question: good units per line per shift ytd
  sql: SELECT l.name, r.shift, SUM(r.good_quantity) FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id WHERE r.started_at >= '2026-01-01' GROUP BY l.id, r.shift
  alternatives:
  - SELECT l.name, r.shift, SUM(r.good_quantity) FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id WHERE r.started_at >= '2026-01-01' AND r.status = 'completed' GROUP BY l.id, r.shift
  - SELECT l.name, r.shift, SUM(r.good_quantity) FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id WHERE r.ended_at >= '2026-01-01' GROUP BY l.id, r.shift
  - SELECT l.name, r.shift, SUM(r.good_quantity) FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id WHERE r.ended_at >= '2026-01-01' AND r.status = 'completed' GROUP BY l.id, r.shift
- kind: breakdown
  question: For each downtime reason, give me the number of stops and the total minutes lost.
  sql: SELECT reason, COUNT(*), SUM(duration_minutes) FROM downtime_events GROUP BY 1
  alternatives:
  - SELECT COALESCE(reason, 'Unknown'), COUNT(*), SUM(duration_minutes) FROM downtime_events GROUP BY 1
  - SELECT reason, COUNT(*), SUM(duration_minutes) FROM downtime_events WHERE reason IS NOT NULL GROUP BY 1
- kind: breakdown
  question: jobs completed by each tech
  sql: SELECT e.first_name, e.last_name, COUNT(*) FROM work_orders w JOIN employees e ON e.id = w.technician_id WHERE w.status = 'completed' GROUP BY e.id
- kind: breakdown
  question: planned vs actual qty by product family for feb
  sql: SELECT p.family, SUM(r.planned_quantity), SUM(r.good_quantity) FROM production_runs r JOIN products p ON p.id = r.product_id WHERE r.started_at >= '2026-02-01' AND r.started_at < '2026-03-01' GROUP BY 1
  alternatives:
  - SELECT p.family, SUM(r.planned_quantity), SUM(r.good_quantity) FROM production_runs r JOIN products p ON p.id = r.product_id WHERE r.started_at >= '2026-02-01' AND r.started_at < '2026-03-01' AND r.status = 'completed' GROUP BY 1
  - SELECT p.family, SUM(r.planned_quantity), SUM(r.good_quantity) FROM production_runs r JOIN products p ON p.id = r.product_id WHERE r.ended_at >= '2026-02-01' AND r.ended_at < '2026-03-01' GROUP BY 1
  - SELECT p.family, SUM(r.planned_quantity), SUM(r.good_quantity) FROM production_runs r JOIN products p ON p.id = r.product_id WHERE r.ended_at >= '2026-02-01' AND r.ended_at < '2026-03-01' AND r.status = 'completed' GROUP BY 1
- kind: computed
  question: what did scrap cost us in 2025
  sql: SELECT SUM(s.quantity * p.unit_cost) FROM scrap_entries s JOIN production_runs r ON r.id = s.production_run_id JOIN products p ON p.id = r.product_id WHERE r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01'
  alternatives:
  - SELECT SUM(s.quantity * p.unit_cost) FROM scrap_entries s JOIN production_runs r ON r.id = s.production_run_id JOIN products p ON p.id = r.product_id WHERE r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' AND r.status = 'completed'
  - SELECT SUM(s.quantity * p.unit_cost) FROM scrap_entries s JOIN production_runs r ON r.id = s.production_run_id JOIN products p ON p.id = r.product_id WHERE r.ended_at >= '2025-01-01' AND r.ended_at < '2026-01-01'
  - SELECT SUM(s.quantity * p.unit_cost) FROM scrap_entries s JOIN production_runs r ON r.id = s.production_run_id JOIN products p ON p.id = r.product_id WHERE r.ended_at >= '2025-01-01' AND r.ended_at < '2026-01-01' AND r.status = 'completed'
- kind: computed
  question: tonnes of good product by resin
  sql: SELECT p.resin, SUM(r.good_quantity * p.unit_weight_grams) / 1000000.0 FROM production_runs r JOIN products p ON p.id = r.product_id GROUP BY 1
  alternatives:
  - SELECT p.resin, SUM(r.good_quantity * p.unit_weight_grams) / 1000000.0 FROM production_runs r JOIN products p ON p.id = r.product_id WHERE r.status = 'completed' GROUP BY 1
- kind: computed
  question: value of the spares on the shelf
  sql: SELECT SUM(quantity_on_hand * list_price) FROM spare_parts
- kind: computed
  question: median length of a mold change in mins
  sql: SELECT AVG(duration_minutes) FROM (SELECT duration_minutes, ROW_NUMBER() OVER (ORDER BY duration_minutes) AS row_index, COUNT(*) OVER () AS row_count FROM downtime_events WHERE reason = 'Mold change') WHERE row_index IN ((row_count + 1) / 2, (row_count + 2) / 2)
- kind: computed
  question: avg labor cost of a corrective work order
  sql: SELECT AVG(w.labor_hours * e.hourly_rate) FROM work_orders w JOIN employees e ON e.id = w.technician_id WHERE w.maintenance_type = 'corrective'
- kind: duration
  question: how many hours does a run last on average, by shift
  sql: SELECT r.shift, AVG((julianday(r.ended_at) - julianday(r.started_at)) * 24) FROM production_runs r GROUP BY 1
  alternatives:
  - SELECT r.shift, AVG((julianday(r.ended_at) - julianday(r.started_at)) * 24) FROM production_runs r WHERE r.status = 'completed' GROUP BY 1
- kind: duration
  question: average days to turn around an urgent work order
  sql: SELECT AVG(julianday(completed_on) - julianday(opened_on)) FROM work_orders WHERE priority = 'urgent' AND completed_on IS NOT NULL
- kind: duration
  question: overdue work orders and how many days late each one is
  sql: SELECT id, julianday('2026-03-17') - julianday(due_on) FROM work_orders WHERE status IN ('open', 'in_progress') AND due_on < '2026-03-17'
- kind: duration
  question: machines more then 10 years old
  sql: SELECT name FROM machines WHERE installed_on < '2016-03-17'
  alternatives:
  - SELECT name FROM machines WHERE installed_on < '2016-03-17' AND is_active = 1
- kind: ratio
  question: scrap rate by line
  percent: true
  sql: SELECT l.name, 100.0 * SUM(s.quantity) / (SUM(r.good_quantity) + SUM(s.quantity)) FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id LEFT JOIN (SELECT production_run_id, SUM(quantity) AS quantity FROM scrap_entries GROUP BY 1) s ON s.production_run_id = r.id GROUP BY l.id
  alternatives:
  - SELECT l.name, 100.0 * SUM(s.quantity) / (SUM(r.good_quantity) + SUM(s.quantity)) FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id LEFT JOIN (SELECT production_run_id, SUM(quantity) AS quantity FROM scrap_entries GROUP BY 1) s ON s.production_run_id = r.id WHERE r.status = 'completed' GROUP BY l.id
  - SELECT l.name, 100.0 * SUM(s.quantity) / SUM(r.good_quantity) FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id LEFT JOIN (SELECT production_run_id, SUM(quantity) AS quantity FROM scrap_entries GROUP BY 1) s ON s.production_run_id = r.id GROUP BY l.id
  - SELECT l.name, 100.0 * SUM(s.quantity) / SUM(r.good_quantity) FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id LEFT JOIN (SELECT production_run_id, SUM(quantity) AS quantity FROM scrap_entries GROUP BY 1) s ON s.production_run_id = r.id WHERE r.status = 'completed' GROUP BY l.id
- kind: ratio
  question: What percentage of completed preventive jobs were done by their due date?
  percent: true
  sql: SELECT 100.0 * SUM(completed_on <= due_on) / COUNT(*) FROM work_orders WHERE maintenance_type = 'preventive' AND status = 'completed'
- kind: ratio
  question: share of downtime minutes that was unplanned last year
  percent: true
  sql: SELECT 100.0 * SUM(CASE WHEN is_planned = 0 THEN duration_minutes ELSE 0 END) / SUM(duration_minutes) FROM downtime_events WHERE started_at >= '2025-01-01' AND started_at < '2026-01-01'
- kind: ratio
  question: night shift output as % of plan
  percent: true
  sql: SELECT 100.0 * SUM(r.good_quantity) / SUM(r.planned_quantity) FROM production_runs r WHERE r.shift = 'night'
  alternatives:
  - SELECT 100.0 * SUM(r.good_quantity) / SUM(r.planned_quantity) FROM production_runs r WHERE r.shift = 'night' AND r.status = 'completed'
- kind: ranking
  question: 5 worst presses for unplanned downtime
  ordered: true
  sql: SELECT m.name, SUM(d.duration_minutes) FROM downtime_events d JOIN machines m ON m.id = d.machine_id WHERE d.is_planned = 0 GROUP BY m.id ORDER BY 2 DESC LIMIT 5
  alternatives:
  - SELECT m.name, SUM(d.duration_minutes) / 60.0 FROM downtime_events d JOIN machines m ON m.id = d.machine_id WHERE d.is_planned = 0 GROUP BY m.id ORDER BY 2 DESC LIMIT 5
- kind: ranking
  question: top 3 operaters by good parts this year
  ordered: true
  sql: SELECT e.first_name, e.last_name, SUM(r.good_quantity) FROM production_runs r JOIN employees e ON e.id = r.operator_id WHERE r.started_at >= '2026-01-01' GROUP BY e.id ORDER BY 3 DESC LIMIT 3
  alternatives:
  - SELECT e.first_name, e.last_name, SUM(r.good_quantity) FROM production_runs r JOIN employees e ON e.id = r.operator_id WHERE r.started_at >= '2026-01-01' AND r.status = 'completed' GROUP BY e.id ORDER BY 3 DESC LIMIT 3
  - SELECT e.first_name, e.last_name, SUM(r.good_quantity) FROM production_runs r JOIN employees e ON e.id = r.operator_id WHERE r.ended_at >= '2026-01-01' GROUP BY e.id ORDER BY 3 DESC LIMIT 3
  - SELECT e.first_name, e.last_name, SUM(r.good_quantity) FROM production_runs r JOIN employees e ON e.id = r.operator_id WHERE r.ended_at >= '2026-01-01' AND r.status = 'completed' GROUP BY e.id ORDER BY 3 DESC LIMIT 3
- kind: ranking
  question: which spare part have we spent the most on
  sql: SELECT p.name, SUM(x.quantity * x.unit_cost) FROM work_order_parts x JOIN spare_parts p ON p.id = x.spare_part_id GROUP BY p.id ORDER BY 2 DESC LIMIT 1
- kind: ranking
  question: two biggest defects in each product family by pieces scrapped
  sql: SELECT family, name, quantity FROM (SELECT p.family, t.name, SUM(s.quantity) AS quantity, RANK() OVER (PARTITION BY p.family ORDER BY SUM(s.quantity) DESC) AS rank_index FROM scrap_entries s JOIN production_runs r ON r.id = s.production_run_id JOIN products p ON p.id = r.product_id JOIN defect_types t ON t.id = s.defect_type_id GROUP BY p.family, t.id) WHERE rank_index <= 2
- kind: ranking
  question: our three lowest output months in 2025
  ordered: true
  sql: SELECT date(r.started_at, 'start of month'), SUM(r.good_quantity) FROM production_runs r WHERE r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' GROUP BY 1 ORDER BY 2 LIMIT 3
  alternatives:
  - SELECT date(r.started_at, 'start of month'), SUM(r.good_quantity) FROM production_runs r WHERE r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' AND r.status = 'completed' GROUP BY 1 ORDER BY 2 LIMIT 3
  - SELECT date(r.ended_at, 'start of month'), SUM(r.good_quantity) FROM production_runs r WHERE r.ended_at >= '2025-01-01' AND r.ended_at < '2026-01-01' GROUP BY 1 ORDER BY 2 LIMIT 3
  - SELECT date(r.ended_at, 'start of month'), SUM(r.good_quantity) FROM production_runs r WHERE r.ended_at >= '2025-01-01' AND r.ended_at < '2026-01-01' AND r.status = 'completed' GROUP BY 1 ORDER BY 2 LIMIT 3
- kind: window
  question: running total of good units by day this month
  sql: SELECT date(r.started_at), SUM(SUM(r.good_quantity)) OVER (ORDER BY date(r.started_at)) FROM production_runs r WHERE r.started_at >= '2026-03-01' GROUP BY 1
  alternatives:
  - SELECT date(r.started_at), SUM(SUM(r.good_quantity)) OVER (ORDER BY date(r.started_at)) FROM production_runs r WHERE r.started_at >= '2026-03-01' AND r.status = 'completed' GROUP BY 1
  - SELECT date(r.ended_at), SUM(SUM(r.good_quantity)) OVER (ORDER BY date(r.ended_at)) FROM production_runs r WHERE r.ended_at >= '2026-03-01' GROUP BY 1
  - SELECT date(r.ended_at), SUM(SUM(r.good_quantity)) OVER (ORDER BY date(r.ended_at)) FROM production_runs r WHERE r.ended_at >= '2026-03-01' AND r.status = 'completed' GROUP BY 1
- kind: window
  question: 3 month moving avg of monthly downtime minutes over 2025
  sql: SELECT month, average_minutes FROM (SELECT date(started_at, 'start of month') AS month, AVG(SUM(duration_minutes)) OVER (ORDER BY date(started_at, 'start of month') ROWS 2 PRECEDING) AS average_minutes FROM downtime_events WHERE started_at >= '2024-11-01' AND started_at < '2026-01-01' GROUP BY 1) WHERE month >= '2025-01-01'
  alternatives:
  - SELECT month, average_minutes FROM (SELECT date(started_at, 'start of month') AS month, AVG(SUM(duration_minutes)) OVER (ORDER BY date(started_at, 'start of month') ROWS 2 PRECEDING) AS average_minutes FROM downtime_events WHERE started_at >= '2025-01-01' AND started_at < '2026-01-01' GROUP BY 1) WHERE month >= '2025-01-01'
- kind: window
  question: output growth % per line, 2025 vs 2024
  percent: true
  sql: SELECT l.name, 100.0 * SUM(CASE WHEN r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' THEN r.good_quantity END) / SUM(CASE WHEN r.started_at >= '2024-01-01' AND r.started_at < '2025-01-01' THEN r.good_quantity END) - 100 FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id GROUP BY l.id
  alternatives:
  - SELECT l.name, 100.0 * SUM(CASE WHEN r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' THEN r.good_quantity END) / SUM(CASE WHEN r.started_at >= '2024-01-01' AND r.started_at < '2025-01-01' THEN r.good_quantity END) - 100 FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id WHERE r.status = 'completed' GROUP BY l.id
- kind: absence
  question: any products we have never run?
  sql: SELECT name FROM products p WHERE NOT EXISTS (SELECT 1 FROM production_runs r WHERE r.product_id = p.id)
  alternatives:
  - SELECT sku FROM products p WHERE NOT EXISTS (SELECT 1 FROM production_runs r WHERE r.product_id = p.id)
- kind: absence
  question: presses that ran in february but had no breakdown that month
  sql: SELECT m.name FROM machines m WHERE EXISTS (SELECT 1 FROM production_runs r WHERE r.machine_id = m.id AND r.started_at >= '2026-02-01' AND r.started_at < '2026-03-01') AND NOT EXISTS (SELECT 1 FROM downtime_events d WHERE d.machine_id = m.id AND d.reason = 'Breakdown' AND d.started_at >= '2026-02-01' AND d.started_at < '2026-03-01')
- kind: structure
  question: who reports to dario kovaly
  sql: SELECT e.first_name, e.last_name FROM employees e JOIN employees s ON s.id = e.supervisor_id WHERE s.first_name = 'Dario' AND s.last_name = 'Kovaly'
- kind: structure
  question: units produced next to downtime hours for every press, 2025
  sql: SELECT m.name, o.units, d.hours FROM machines m JOIN (SELECT r.machine_id, SUM(r.good_quantity) AS units FROM production_runs r WHERE r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' GROUP BY 1) o ON o.machine_id = m.id LEFT JOIN (SELECT machine_id, SUM(duration_minutes) / 60.0 AS hours FROM downtime_events WHERE started_at >= '2025-01-01' AND started_at < '2026-01-01' GROUP BY 1) d ON d.machine_id = m.id
  alternatives:
  - SELECT m.name, o.units, d.hours FROM machines m JOIN (SELECT r.machine_id, SUM(r.good_quantity) AS units FROM production_runs r WHERE r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' AND r.status = 'completed' GROUP BY 1) o ON o.machine_id = m.id LEFT JOIN (SELECT machine_id, SUM(duration_minutes) / 60.0 AS hours FROM downtime_events WHERE started_at >= '2025-01-01' AND started_at < '2026-01-01' GROUP BY 1) d ON d.machine_id = m.id
  - SELECT m.name, o.units, d.hours FROM machines m LEFT JOIN (SELECT r.machine_id, SUM(r.good_quantity) AS units FROM production_runs r WHERE r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' GROUP BY 1) o ON o.machine_id = m.id LEFT JOIN (SELECT machine_id, SUM(duration_minutes) / 60.0 AS hours FROM downtime_events WHERE started_at >= '2025-01-01' AND started_at < '2026-01-01' GROUP BY 1) d ON d.machine_id = m.id
  - SELECT m.name, o.units, d.hours FROM machines m LEFT JOIN (SELECT r.machine_id, SUM(r.good_quantity) AS units FROM production_runs r WHERE r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' AND r.status = 'completed' GROUP BY 1) o ON o.machine_id = m.id LEFT JOIN (SELECT machine_id, SUM(duration_minutes) / 60.0 AS hours FROM downtime_events WHERE started_at >= '2025-01-01' AND started_at < '2026-01-01' GROUP BY 1) d ON d.machine_id = m.id
  - SELECT m.name, COALESCE(o.units, 0), COALESCE(d.hours, 0) FROM machines m LEFT JOIN (SELECT r.machine_id, SUM(r.good_quantity) AS units FROM production_runs r WHERE r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' GROUP BY 1) o ON o.machine_id = m.id LEFT JOIN (SELECT machine_id, SUM(duration_minutes) / 60.0 AS hours FROM downtime_events WHERE started_at >= '2025-01-01' AND started_at < '2026-01-01' GROUP BY 1) d ON d.machine_id = m.id
  - SELECT m.name, COALESCE(o.units, 0), COALESCE(d.hours, 0) FROM machines m LEFT JOIN (SELECT r.machine_id, SUM(r.good_quantity) AS units FROM production_runs r WHERE r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' AND r.status = 'completed' GROUP BY 1) o ON o.machine_id = m.id LEFT JOIN (SELECT machine_id, SUM(duration_minutes) / 60.0 AS hours FROM downtime_events WHERE started_at >= '2025-01-01' AND started_at < '2026-01-01' GROUP BY 1) d ON d.machine_id = m.id
- kind: structure
  question: machines where we have spent over $25,000 on parts
  sql: SELECT m.name FROM work_order_parts x JOIN work_orders w ON w.id = x.work_order_id JOIN machines m ON m.id = w.machine_id GROUP BY m.id HAVING SUM(x.quantity * x.unit_cost) > 25000
- kind: unanswerable
  question: lost time injuries this year
  unanswerable: true
- kind: unanswerable
  question: which resin supplier delivers late most often
  unanswerable: true
- turns:
  - question: downtime hours by line last month
    sql: SELECT l.name, SUM(d.duration_minutes) / 60.0 FROM downtime_events d JOIN machines m ON m.id = d.machine_id JOIN production_lines l ON l.id = m.production_line_id WHERE d.started_at >= '2026-02-01' AND d.started_at < '2026-03-01' GROUP BY l.id
  - question: unplanned only
    sql: SELECT l.name, SUM(d.duration_minutes) / 60.0 FROM downtime_events d JOIN machines m ON m.id = d.machine_id JOIN production_lines l ON l.id = m.production_line_id WHERE d.started_at >= '2026-02-01' AND d.started_at < '2026-03-01' AND d.is_planned = 0 GROUP BY l.id
  - question: and the month before?
    sql: SELECT l.name, SUM(d.duration_minutes) / 60.0 FROM downtime_events d JOIN machines m ON m.id = d.machine_id JOIN production_lines l ON l.id = m.production_line_id WHERE d.started_at >= '2026-01-01' AND d.started_at < '2026-02-01' AND d.is_planned = 0 GROUP BY l.id
- turns:
  - question: how many stacking crates did we make in 2025
    sql: SELECT SUM(r.good_quantity) FROM production_runs r JOIN products p ON p.id = r.product_id WHERE p.name = 'Stacking Crate' AND r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01'
    alternatives:
    - SELECT SUM(r.good_quantity) FROM production_runs r JOIN products p ON p.id = r.product_id WHERE p.name = 'Stacking Crate' AND r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' AND r.status = 'completed'
  - question: break that down by shift
    sql: SELECT r.shift, SUM(r.good_quantity) FROM production_runs r JOIN products p ON p.id = r.product_id WHERE p.name = 'Stacking Crate' AND r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' GROUP BY 1
    alternatives:
    - SELECT r.shift, SUM(r.good_quantity) FROM production_runs r JOIN products p ON p.id = r.product_id WHERE p.name = 'Stacking Crate' AND r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' AND r.status = 'completed' GROUP BY 1
  - question: now bakery trays
    sql: SELECT r.shift, SUM(r.good_quantity) FROM production_runs r JOIN products p ON p.id = r.product_id WHERE p.name = 'Bakery Tray' AND r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' GROUP BY 1
    alternatives:
    - SELECT r.shift, SUM(r.good_quantity) FROM production_runs r JOIN products p ON p.id = r.product_id WHERE p.name = 'Bakery Tray' AND r.started_at >= '2025-01-01' AND r.started_at < '2026-01-01' AND r.status = 'completed' GROUP BY 1
- turns:
  - question: parts spend per machine
    sql: SELECT m.name, SUM(x.quantity * x.unit_cost) FROM work_order_parts x JOIN work_orders w ON w.id = x.work_order_id JOIN machines m ON m.id = w.machine_id GROUP BY m.id
    alternatives:
    - SELECT m.name, SUM(x.quantity * x.unit_cost) FROM machines m LEFT JOIN work_orders w ON w.machine_id = m.id LEFT JOIN work_order_parts x ON x.work_order_id = w.id GROUP BY m.id
    - SELECT m.name, TOTAL(x.quantity * x.unit_cost) FROM machines m LEFT JOIN work_orders w ON w.machine_id = m.id LEFT JOIN work_order_parts x ON x.work_order_id = w.id GROUP BY m.id
  - question: highest 4
    ordered: true
    sql: SELECT m.name, SUM(x.quantity * x.unit_cost) FROM work_order_parts x JOIN work_orders w ON w.id = x.work_order_id JOIN machines m ON m.id = w.machine_id GROUP BY m.id ORDER BY 2 DESC LIMIT 4
- turns:
  - question: how many work orders are not finished yet
    sql: SELECT COUNT(*) FROM work_orders WHERE status IN ('open', 'in_progress')
  - question: which of them don't have a tech
    sql: SELECT id FROM work_orders WHERE status IN ('open', 'in_progress') AND technician_id IS NULL
  - question: who raised those
    sql: SELECT e.first_name, e.last_name FROM work_orders w JOIN employees e ON e.id = w.requested_by_id WHERE w.status IN ('open', 'in_progress') AND w.technician_id IS NULL
    alternatives:
    - SELECT DISTINCT e.first_name, e.last_name FROM work_orders w JOIN employees e ON e.id = w.requested_by_id WHERE w.status IN ('open', 'in_progress') AND w.technician_id IS NULL
- turns:
  - question: monthly kwh this year
    sql: SELECT date(r.started_at, 'start of month'), SUM(r.energy_kwh) FROM production_runs r WHERE r.started_at >= '2026-01-01' GROUP BY 1
  - question: just the west hall
    sql: SELECT date(r.started_at, 'start of month'), SUM(r.energy_kwh) FROM production_runs r JOIN machines m ON m.id = r.machine_id JOIN production_lines l ON l.id = m.production_line_id WHERE r.started_at >= '2026-01-01' AND l.building = 'West Hall' GROUP BY 1
