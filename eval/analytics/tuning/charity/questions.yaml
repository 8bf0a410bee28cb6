# Model-labelled.
today: 2026-12-09
questions:
- kind: plain
  question: How many corporate donors do we have?
  sql: SELECT COUNT(*) FROM donors WHERE donor_type='corporate'
- kind: plain
  question: Which campaigns are running at the moment?
  sql: SELECT name FROM campaigns WHERE '2026-12-09' BETWEEN starts_on AND ends_on
- kind: plain
  question: active volunteer headcount
  sql: SELECT COUNT(*) FROM volunteers WHERE is_active=1
- kind: plain
  question: What was the target for Flood Relief?
  sql: SELECT goal_amount FROM campaigns WHERE name='Flood Relief'
- kind: plain
  question: value of outstanding pledges
  sql: SELECT SUM(amount) FROM pledges WHERE status='open'
- kind: plain
  question: How many of our supporters in Scotland have no email adress?
  sql: SELECT COUNT(*) FROM donors WHERE region='Scotland' AND email IS NULL
- kind: plain
  question: number of gifts over £1,000
  sql: SELECT COUNT(*) FROM donations d WHERE d.status='completed' AND amount>1000
  alternatives:
  - SELECT COUNT(*) FROM donations d WHERE amount>1000
- kind: period
  question: How much have we raised so far this year?
  sql: SELECT SUM(amount) FROM donations d WHERE d.status='completed' AND donated_at>='2026-01-01'
  alternatives:
  - SELECT SUM(amount) FROM donations d WHERE donated_at>='2026-01-01'
- kind: period
  question: donation total last quarter
  sql: SELECT SUM(amount) FROM donations d WHERE d.status='completed' AND donated_at>='2026-07-01' AND donated_at<'2026-10-01'
  alternatives:
  - SELECT SUM(amount) FROM donations d WHERE donated_at>='2026-07-01' AND donated_at<'2026-10-01'
- kind: period
  question: How many gifts came in last week?
  sql: SELECT COUNT(*) FROM donations d WHERE d.status='completed' AND donated_at>='2026-11-30' AND donated_at<'2026-12-07'
  alternatives:
  - SELECT COUNT(*) FROM donations d WHERE donated_at>='2026-11-30' AND donated_at<'2026-12-07'
- kind: period
  question: amount pledged h1 2026
  sql: SELECT SUM(amount) FROM pledges WHERE pledged_on BETWEEN '2026-01-01' AND '2026-06-30'
  alternatives:
  - SELECT SUM(amount) FROM pledges WHERE pledged_on BETWEEN '2026-01-01' AND '2026-06-30' AND status<>'cancelled'
- kind: period
  question: How many different donors have given in the last 90 days?
  sql: SELECT COUNT(DISTINCT donor_id) FROM donations d WHERE d.status='completed' AND donated_at>='2026-09-10'
  alternatives:
  - SELECT COUNT(DISTINCT donor_id) FROM donations d WHERE donated_at>='2026-09-10'
  - SELECT COUNT(DISTINCT donor_id) FROM donations d WHERE d.status='completed' AND donated_at>='2026-09-11'
  - SELECT COUNT(DISTINCT donor_id) FROM donations d WHERE donated_at>='2026-09-11'
- kind: period
  question: online giving since 1 september
  sql: SELECT SUM(amount) FROM donations d WHERE d.status='completed' AND channel='online' AND donated_at>='2026-09-01'
  alternatives:
  - SELECT SUM(amount) FROM donations d WHERE channel='online' AND donated_at>='2026-09-01'
- kind: period
  question: What did we raise between 6 April 2025 and 5 April 2026?
  sql: SELECT SUM(amount) FROM donations d WHERE d.status='completed' AND donated_at>='2025-04-06' AND donated_at<'2026-04-06'
  alternatives:
  - SELECT SUM(amount) FROM donations d WHERE donated_at>='2025-04-06' AND donated_at<'2026-04-06'
- kind: grain
  question: Show me how much we raised each month this year.
  sql: SELECT date(donated_at,'start of month'), SUM(amount) FROM donations d WHERE d.status='completed' AND donated_at>='2026-01-01' GROUP BY 1
  alternatives:
  - SELECT date(donated_at,'start of month'), SUM(amount) FROM donations d WHERE donated_at>='2026-01-01' GROUP BY 1
- kind: grain
  question: donors added per year
  sql: SELECT date(created_at,'start of year'), COUNT(*) FROM donors GROUP BY 1
- kind: grain
  question: recuring giving by quarter 2025
  sql: SELECT printf('2025-%02d-01',(strftime('%m',donated_at)-1)/3*3+1), SUM(amount) FROM donations d WHERE d.status='completed' AND is_recurring=1 AND donated_at>='2025-01-01' AND donated_at<'2026-01-01' GROUP BY 1
  alternatives:
  - SELECT printf('2025-%02d-01',(strftime('%m',donated_at)-1)/3*3+1), SUM(amount) FROM donations d WHERE is_recurring=1 AND donated_at>='2025-01-01' AND donated_at<'2026-01-01' GROUP BY 1
- kind: grain
  question: How many online gifts do we get in each hour of the day?
  sql: SELECT CAST(strftime('%H',donated_at) AS INTEGER), COUNT(*) FROM donations d WHERE d.status='completed' AND channel='online' GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%H',donated_at) AS INTEGER), COUNT(*) FROM donations d WHERE channel='online' GROUP BY 1
- kind: grain
  question: daily amount raised this month
  sql: SELECT date(donated_at), SUM(amount) FROM donations d WHERE d.status='completed' AND donated_at>='2026-12-01' GROUP BY 1
  alternatives:
  - SELECT date(donated_at), SUM(amount) FROM donations d WHERE donated_at>='2026-12-01' GROUP BY 1
- kind: breakdown
  question: How much has each appeal brought in?
  sql: SELECT c.name, SUM(amount) FROM campaigns c JOIN donations d ON d.campaign_id=c.id AND d.status='completed' GROUP BY c.id
  alternatives:
  - SELECT c.name, SUM(amount) FROM campaigns c JOIN donations d ON d.campaign_id=c.id GROUP BY c.id
  - SELECT c.name, IFNULL(SUM(amount),0) FROM campaigns c LEFT JOIN donations d ON d.campaign_id=c.id AND d.status='completed' GROUP BY c.id
  - SELECT c.name, IFNULL(SUM(amount),0) FROM campaigns c LEFT JOIN donations d ON d.campaign_id=c.id GROUP BY c.id
- kind: breakdown
  question: gift count and total by channel ytd
  sql: SELECT channel, COUNT(*), SUM(amount) FROM donations d WHERE d.status='completed' AND donated_at>='2026-01-01' GROUP BY 1
  alternatives:
  - SELECT channel, COUNT(*), SUM(amount) FROM donations d WHERE donated_at>='2026-01-01' GROUP BY 1
- kind: breakdown
  question: Can you split last year's giving by region and donor type?
  sql: SELECT region, donor_type, SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE d.status='completed' AND donated_at>='2025-01-01' AND donated_at<'2026-01-01' GROUP BY 1,2
  alternatives:
  - SELECT region, donor_type, SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE donated_at>='2025-01-01' AND donated_at<'2026-01-01' GROUP BY 1,2
- kind: breakdown
  question: supporters by aquisition source
  sql: SELECT acquisition_source, COUNT(*) FROM donors GROUP BY 1
- kind: breakdown
  question: How many donors does each fundraiser look after?
  sql: SELECT first_name, last_name, COUNT(o.id) FROM fundraisers f JOIN donors o ON o.fundraiser_id=f.id GROUP BY f.id
  alternatives:
  - SELECT first_name, last_name, COUNT(o.id) FROM fundraisers f LEFT JOIN donors o ON o.fundraiser_id=f.id GROUP BY f.id
- kind: computed
  question: avg gift by donor type
  sql: SELECT donor_type, AVG(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE d.status='completed' GROUP BY 1
  alternatives:
  - SELECT donor_type, AVG(amount) FROM donations d JOIN donors o ON o.id=donor_id GROUP BY 1
- kind: computed
  question: What did we receive this year after processing fees?
  sql: SELECT SUM(amount-processing_fee) FROM donations d WHERE d.status='completed' AND donated_at>='2026-01-01'
  alternatives:
  - SELECT SUM(amount-processing_fee) FROM donations d WHERE donated_at>='2026-01-01'
- kind: computed
  question: ticket revenue per event
  sql: SELECT name, SUM(ticket_count*ticket_price) FROM event_registrations JOIN events e ON e.id=event_id WHERE status<>'cancelled' GROUP BY e.id
  alternatives:
  - SELECT name, SUM(ticket_count*ticket_price) FROM event_registrations JOIN events e ON e.id=event_id GROUP BY e.id
- kind: computed
  question: median donation
  sql: SELECT AVG(amount) FROM (SELECT amount, ROW_NUMBER() OVER (ORDER BY amount) row_index, COUNT(*) OVER () row_count FROM donations d WHERE d.status='completed') WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
  alternatives:
  - SELECT AVG(amount) FROM (SELECT amount, ROW_NUMBER() OVER (ORDER BY amount) row_index, COUNT(*) OVER () row_count FROM donations d) WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
- kind: computed
  question: On average, how much did each donor give in total in 2025?
  sql: SELECT 1.0*SUM(amount)/COUNT(DISTINCT donor_id) FROM donations d WHERE d.status='completed' AND donated_at>='2025-01-01' AND donated_at<'2026-01-01'
  alternatives:
  - SELECT 1.0*SUM(amount)/COUNT(DISTINCT donor_id) FROM donations d WHERE donated_at>='2025-01-01' AND donated_at<'2026-01-01'
- kind: duration
  question: How many days does it take us on average to send a thank you for a gift?
  sql: SELECT AVG(julianday(thanked_at)-julianday(donated_at)) FROM donations d WHERE d.status='completed'
  alternatives:
  - SELECT AVG(julianday(thanked_at)-julianday(donated_at)) FROM donations d
- kind: duration
  question: volunteer hours by role
  sql: SELECT role, SUM((unixepoch(ended_at)-unixepoch(started_at))/3600.0) FROM volunteer_shifts GROUP BY 1
- kind: duration
  question: How many open pledges are more than 30 days overdue?
  sql: SELECT COUNT(*) FROM pledges WHERE status='open' AND due_on<'2026-11-09'
- kind: duration
  question: avg days from pledge to fulfilment
  sql: SELECT AVG(julianday(fulfilled_on)-julianday(pledged_on)) FROM pledges
- kind: ratio
  question: What percentage of the money raised this year came from trusts?
  percent: true
  sql: SELECT 100.0*SUM(IIF(donor_type='trust',amount,0))/SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE d.status='completed' AND donated_at>='2026-01-01'
  alternatives:
  - SELECT 100.0*SUM(IIF(donor_type='trust',amount,0))/SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE donated_at>='2026-01-01'
- kind: ratio
  question: winter shelter % of goal raised
  percent: true
  sql: SELECT 100.0*SUM(amount)/goal_amount FROM donations d JOIN campaigns c ON c.id=campaign_id WHERE d.status='completed' AND c.name='Winter Shelter'
  alternatives:
  - SELECT 100.0*SUM(amount)/goal_amount FROM donations d JOIN campaigns c ON c.id=campaign_id WHERE c.name='Winter Shelter'
- kind: ratio
  question: no show rate by event type
  percent: true
  sql: SELECT event_type, 100.0*AVG(status='no_show') FROM event_registrations JOIN events e ON e.id=event_id WHERE status IN ('attended','no_show') GROUP BY 1
  alternatives:
  - SELECT event_type, 100.0*AVG(status='no_show') FROM event_registrations JOIN events e ON e.id=event_id GROUP BY 1
  - SELECT event_type, 100.0*AVG(status='no_show') FROM event_registrations JOIN events e ON e.id=event_id WHERE status<>'cancelled' GROUP BY 1
  - SELECT event_type, 100.0*AVG(status='no_show') FROM event_registrations JOIN events e ON e.id=event_id WHERE starts_at<'2026-12-09' GROUP BY 1
  - SELECT event_type, 100.0*SUM(IIF(status='no_show',ticket_count,0))/SUM(ticket_count) FROM event_registrations JOIN events e ON e.id=event_id WHERE status IN ('attended','no_show') GROUP BY 1
  - SELECT event_type, 100.0*SUM(IIF(status='no_show',ticket_count,0))/SUM(ticket_count) FROM event_registrations JOIN events e ON e.id=event_id GROUP BY 1
  - SELECT event_type, 100.0*SUM(IIF(status='no_show',ticket_count,0))/SUM(ticket_count) FROM event_registrations JOIN events e ON e.id=event_id WHERE status<>'cancelled' GROUP BY 1
  - SELECT event_type, 100.0*SUM(IIF(status='no_show',ticket_count,0))/SUM(ticket_count) FROM event_registrations JOIN events e ON e.id=event_id WHERE starts_at<'2026-12-09' GROUP BY 1
- kind: ratio
  question: What share of our 2025 donors have given again in 2026?
  percent: true
  sql: SELECT 100.0*AVG(donor_id IN (SELECT donor_id FROM donations d WHERE d.status='completed' AND donated_at>='2026-01-01')) FROM (SELECT DISTINCT donor_id FROM donations d WHERE d.status='completed' AND donated_at>='2025-01-01' AND donated_at<'2026-01-01')
  alternatives:
  - SELECT 100.0*AVG(donor_id IN (SELECT donor_id FROM donations d WHERE donated_at>='2026-01-01')) FROM (SELECT DISTINCT donor_id FROM donations d WHERE donated_at>='2025-01-01' AND donated_at<'2026-01-01')
- kind: ranking
  question: Who are our ten biggest donors of all time?
  ordered: true
  sql: SELECT o.name, SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE d.status='completed' GROUP BY o.id ORDER BY 2 DESC LIMIT 10
  alternatives:
  - SELECT o.name, SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id GROUP BY o.id ORDER BY 2 DESC LIMIT 10
- kind: ranking
  question: top 5 volunters by hours
  ordered: true
  sql: SELECT first_name, last_name, SUM((unixepoch(ended_at)-unixepoch(started_at))/3600.0) FROM volunteer_shifts JOIN volunteers v ON v.id=volunteer_id GROUP BY v.id ORDER BY 3 DESC LIMIT 5
- kind: ranking
  question: Which event sold the most tickets?
  sql: SELECT name, SUM(ticket_count) FROM event_registrations JOIN events e ON e.id=event_id WHERE status<>'cancelled' GROUP BY e.id ORDER BY 2 DESC LIMIT 1
  alternatives:
  - SELECT name, SUM(ticket_count) FROM event_registrations JOIN events e ON e.id=event_id GROUP BY e.id ORDER BY 2 DESC LIMIT 1
- kind: ranking
  question: top donor in each region by total given
  sql: SELECT region, name, total FROM (SELECT region, name, SUM(amount) total, RANK() OVER (PARTITION BY region ORDER BY SUM(amount) DESC) giving_rank FROM donations d JOIN donors o ON o.id=donor_id WHERE d.status='completed' GROUP BY o.id) WHERE giving_rank=1
  alternatives:
  - SELECT region, name, total FROM (SELECT region, name, SUM(amount) total, RANK() OVER (PARTITION BY region ORDER BY SUM(amount) DESC) giving_rank FROM donations d JOIN donors o ON o.id=donor_id GROUP BY o.id) WHERE giving_rank=1
- kind: ranking
  question: 3 cheapest campaigns by cost
  ordered: true
  sql: SELECT name, cost_amount FROM campaigns ORDER BY 2 LIMIT 3
- kind: window
  question: cumulative raised by month 2026
  sql: SELECT date(donated_at,'start of month'), SUM(SUM(amount)) OVER (ORDER BY date(donated_at,'start of month')) FROM donations d WHERE d.status='completed' AND donated_at>='2026-01-01' GROUP BY 1
  alternatives:
  - SELECT date(donated_at,'start of month'), SUM(SUM(amount)) OVER (ORDER BY date(donated_at,'start of month')) FROM donations d WHERE donated_at>='2026-01-01' GROUP BY 1
- kind: window
  question: By what percentage did giving change this November compared with November 2025?
  percent: true
  sql: SELECT 100.0*SUM(IIF(donated_at LIKE '2026-11%',amount,0))/SUM(IIF(donated_at LIKE '2025-11%',amount,0))-100 FROM donations d WHERE d.status='completed'
  alternatives:
  - SELECT 100.0*SUM(IIF(donated_at LIKE '2026-11%',amount,0))/SUM(IIF(donated_at LIKE '2025-11%',amount,0))-100 FROM donations d
- kind: window
  question: 3 month moving avg of monthly donation totals
  sql: SELECT date(donated_at,'start of month'), AVG(SUM(amount)) OVER (ORDER BY date(donated_at,'start of month') ROWS 2 PRECEDING) FROM donations d WHERE d.status='completed' GROUP BY 1
  alternatives:
  - SELECT date(donated_at,'start of month'), AVG(SUM(amount)) OVER (ORDER BY date(donated_at,'start of month') ROWS 2 PRECEDING) FROM donations d GROUP BY 1
- kind: absence
  question: Which volunteers have never done a shift?
  sql: SELECT first_name, last_name FROM volunteers WHERE id NOT IN (SELECT volunteer_id FROM volunteer_shifts)
  alternatives:
  - SELECT id FROM volunteers WHERE id NOT IN (SELECT volunteer_id FROM volunteer_shifts)
- kind: absence
  question: lybunt count - gave last year but not this year
  sql: SELECT COUNT(*) FROM (SELECT donor_id FROM donations d WHERE d.status='completed' AND donated_at>='2025-01-01' AND donated_at<'2026-01-01' EXCEPT SELECT donor_id FROM donations d WHERE d.status='completed' AND donated_at>='2026-01-01')
  alternatives:
  - SELECT COUNT(*) FROM (SELECT donor_id FROM donations d WHERE donated_at>='2025-01-01' AND donated_at<'2026-01-01' EXCEPT SELECT donor_id FROM donations d WHERE donated_at>='2026-01-01')
- kind: structure
  question: Who reports to Idris Penhale?
  sql: SELECT f.first_name, f.last_name FROM fundraisers f JOIN fundraisers m ON m.id=f.manager_id WHERE m.first_name='Idris' AND m.last_name='Penhale'
- kind: structure
  question: pledged vs donated totals by campaign
  sql: SELECT name, (SELECT TOTAL(amount) FROM pledges WHERE campaign_id=c.id), (SELECT TOTAL(amount) FROM donations d WHERE campaign_id=c.id AND d.status='completed') FROM campaigns c
  alternatives:
  - SELECT name, (SELECT TOTAL(amount) FROM pledges WHERE campaign_id=c.id), (SELECT TOTAL(amount) FROM donations d WHERE campaign_id=c.id) FROM campaigns c
  - SELECT name, (SELECT TOTAL(amount) FROM pledges WHERE campaign_id=c.id), (SELECT TOTAL(amount) FROM donations d WHERE campaign_id=c.id AND d.status='completed') FROM campaigns c WHERE id IN (SELECT campaign_id FROM donations)
  - SELECT name, (SELECT TOTAL(amount) FROM pledges WHERE campaign_id=c.id), (SELECT TOTAL(amount) FROM donations d WHERE campaign_id=c.id) FROM campaigns c WHERE id IN (SELECT campaign_id FROM donations)
  - SELECT name, (SELECT TOTAL(amount) FROM pledges WHERE campaign_id=c.id AND status<>'cancelled'), (SELECT TOTAL(amount) FROM donations d WHERE campaign_id=c.id AND d.status='completed') FROM campaigns c
  - SELECT name, (SELECT TOTAL(amount) FROM pledges WHERE campaign_id=c.id AND status<>'cancelled'), (SELECT TOTAL(amount) FROM donations d WHERE campaign_id=c.id) FROM campaigns c
  - SELECT name, (SELECT TOTAL(amount) FROM pledges WHERE campaign_id=c.id AND status<>'cancelled'), (SELECT TOTAL(amount) FROM donations d WHERE campaign_id=c.id AND d.status='completed') FROM campaigns c WHERE id IN (SELECT campaign_id FROM donations)
  - SELECT name, (SELECT TOTAL(amount) FROM pledges WHERE campaign_id=c.id AND status<>'cancelled'), (SELECT TOTAL(amount) FROM donations d WHERE campaign_id=c.id) FROM campaigns c WHERE id IN (SELECT campaign_id FROM donations)
- kind: structure
  question: Which campaigns have beaten their goal?
  sql: SELECT c.name FROM donations d JOIN campaigns c ON c.id=campaign_id WHERE d.status='completed' GROUP BY c.id HAVING SUM(amount)>goal_amount
  alternatives:
  - SELECT c.name FROM donations d JOIN campaigns c ON c.id=campaign_id GROUP BY c.id HAVING SUM(amount)>goal_amount
- kind: unanswerable
  question: What was the open rate on our last email newsletter?
  unanswerable: true
- kind: unanswerable
  question: average age of our donors
  unanswerable: true
- turns:
  - question: How much did we raise by channel this year?
    sql: SELECT channel, SUM(amount) FROM donations d WHERE d.status='completed' AND donated_at>='2026-01-01' GROUP BY 1
    alternatives:
    - SELECT channel, SUM(amount) FROM donations d WHERE donated_at>='2026-01-01' GROUP BY 1
  - question: What about last year?
    sql: SELECT channel, SUM(amount) FROM donations d WHERE d.status='completed' AND donated_at>='2025-01-01' AND donated_at<'2026-01-01' GROUP BY 1
    alternatives:
    - SELECT channel, SUM(amount) FROM donations d WHERE donated_at>='2025-01-01' AND donated_at<'2026-01-01' GROUP BY 1
  - question: individuals only
    sql: SELECT channel, SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE d.status='completed' AND donated_at>='2025-01-01' AND donated_at<'2026-01-01' AND donor_type='individual' GROUP BY 1
    alternatives:
    - SELECT channel, SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE donated_at>='2025-01-01' AND donated_at<'2026-01-01' AND donor_type='individual' GROUP BY 1
- turns:
  - question: top 5 donors this year
    sql: SELECT o.name, SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE d.status='completed' AND donated_at>='2026-01-01' GROUP BY o.id ORDER BY 2 DESC LIMIT 5
    alternatives:
    - SELECT o.name, SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE donated_at>='2026-01-01' GROUP BY o.id ORDER BY 2 DESC LIMIT 5
  - question: Could you show just the corporates?
    ordered: true
    sql: SELECT o.name, SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE d.status='completed' AND donated_at>='2026-01-01' AND donor_type='corporate' GROUP BY o.id ORDER BY 2 DESC LIMIT 5
    alternatives:
    - SELECT o.name, SUM(amount) FROM donations d JOIN donors o ON o.id=donor_id WHERE donated_at>='2026-01-01' AND donor_type='corporate' GROUP BY o.id ORDER BY 2 DESC LIMIT 5
- turns:
  - question: How many pledges are still open?
    sql: SELECT COUNT(*) FROM pledges WHERE status='open'
  - question: What are they worth?
    sql: SELECT SUM(amount) FROM pledges WHERE status='open'
  - question: split by campaign
    sql: SELECT c.name, SUM(amount) FROM pledges JOIN campaigns c ON c.id=campaign_id WHERE status='open' GROUP BY c.id
- turns:
  - question: total raised for flood relief
    sql: SELECT SUM(amount) FROM donations d JOIN campaigns c ON c.id=campaign_id WHERE d.status='completed' AND c.name='Flood Relief'
    alternatives:
    - SELECT SUM(amount) FROM donations d JOIN campaigns c ON c.id=campaign_id WHERE c.name='Flood Relief'
  - question: month by month
    sql: SELECT date(donated_at,'start of month'), SUM(amount) FROM donations d JOIN campaigns c ON c.id=campaign_id WHERE d.status='completed' AND c.name='Flood Relief' GROUP BY 1
    alternatives:
    - SELECT date(donated_at,'start of month'), SUM(amount) FROM donations d JOIN campaigns c ON c.id=campaign_id WHERE c.name='Flood Relief' GROUP BY 1
  - question: Now do the same for Books for All.
    sql: SELECT date(donated_at,'start of month'), SUM(amount) FROM donations d JOIN campaigns c ON c.id=campaign_id WHERE d.status='completed' AND c.name='Books for All' GROUP BY 1
    alternatives:
    - SELECT date(donated_at,'start of month'), SUM(amount) FROM donations d JOIN campaigns c ON c.id=campaign_id WHERE c.name='Books for All' GROUP BY 1
- turns:
  - question: How many events did we hold in 2025?
    sql: SELECT COUNT(*) FROM events WHERE starts_at LIKE '2025%'
  - question: by city
    sql: SELECT city, COUNT(*) FROM events WHERE starts_at LIKE '2025%' GROUP BY 1
