# Model-labelled.
today: 2026-06-17
questions:
- kind: plain
  question: how many guests are gold or platinum
  sql: SELECT COUNT(*) FROM guest WHERE loyalty_tier IN ('gold','platinum')
  alternatives:
  - SELECT loyalty_tier, COUNT(*) FROM guest WHERE loyalty_tier IN ('gold','platinum') GROUP BY 1
- kind: plain
  question: which of our properties are in london
  sql: SELECT name FROM hotel WHERE city='London'
- kind: plain
  question: german guests with no email on file
  sql: SELECT first_name, last_name FROM guest WHERE country='Germany' AND email IS NULL
  alternatives:
  - SELECT guest_id FROM guest WHERE country='Germany' AND email IS NULL
- kind: plain
  question: accessible rooms at Weavers Court, how many?
  sql: SELECT COUNT(*) FROM room JOIN hotel h USING (hotel_id) WHERE h.name='Weavers Court' AND is_accessible=1
- kind: plain
  question: what commision does roomhopper take
  sql: SELECT commission_pct FROM channel WHERE name='Roomhopper'
  alternatives:
  - SELECT commission_pct/100.0 FROM channel WHERE name='Roomhopper'
- kind: plain
  question: reservations in house right now
  sql: SELECT confirmation_code FROM reservation WHERE status='checked_in'
  alternatives:
  - SELECT reservation_id FROM reservation WHERE status='checked_in'
  - SELECT COUNT(*) FROM reservation WHERE status='checked_in'
- kind: plain
  question: number of reviews scoring 5 or less that we haven't replied to
  sql: SELECT COUNT(*) FROM review WHERE overall_score<=5 AND responded_on IS NULL
- kind: period
  question: room revenue ytd
  sql: SELECT SUM(f.quantity*f.unit_price) FROM folio_charge f WHERE category='room' AND f.is_voided=0 AND posted_on BETWEEN '2026-01-01' AND '2026-06-17'
  alternatives:
  - SELECT SUM(nightly_rate*(julianday(check_out_date)-julianday(check_in_date))) FROM reservation WHERE status='checked_out' AND check_in_date BETWEEN '2026-01-01' AND '2026-06-17'
  - SELECT SUM(nightly_rate*(julianday(check_out_date)-julianday(check_in_date))) FROM reservation WHERE status='checked_out' AND check_out_date BETWEEN '2026-01-01' AND '2026-06-17'
- kind: period
  question: how many bookings did we pick up last week
  sql: SELECT COUNT(*) FROM reservation WHERE booked_at>='2026-06-08' AND booked_at<'2026-06-15'
  alternatives:
  - SELECT COUNT(*) FROM reservation WHERE booked_at>='2026-06-08' AND booked_at<'2026-06-15' AND status<>'cancelled'
- kind: period
  question: number of arrivals on the books for july
  sql: SELECT COUNT(*) FROM reservation WHERE status='confirmed' AND check_in_date BETWEEN '2026-07-01' AND '2026-07-31'
- kind: period
  question: cancellation count, last 30 days
  sql: SELECT COUNT(*) FROM reservation WHERE cancelled_on BETWEEN '2026-05-18' AND '2026-06-17'
  alternatives:
  - SELECT COUNT(*) FROM reservation WHERE cancelled_on BETWEEN '2026-05-19' AND '2026-06-17'
- kind: period
  question: spa takings H2 2025
  sql: SELECT SUM(f.quantity*f.unit_price) FROM folio_charge f WHERE category='spa' AND posted_on BETWEEN '2025-07-01' AND '2025-12-31' AND f.is_voided=0
  alternatives:
  - SELECT SUM(f.quantity*f.unit_price) FROM folio_charge f WHERE category='spa' AND posted_on BETWEEN '2025-07-01' AND '2025-12-31'
- kind: period
  question: How much did we collect in deposits between 1 March and 15 April?
  sql: SELECT SUM(amount) FROM payment WHERE payment_type='deposit' AND paid_on BETWEEN '2026-03-01' AND '2026-04-15'
- kind: period
  question: avg review score for the aldermoor since january
  sql: SELECT AVG(overall_score) FROM review JOIN reservation USING (reservation_id) JOIN hotel h USING (hotel_id) WHERE h.name='The Aldermoor' AND reviewed_on>='2026-01-01'
- kind: grain
  question: monthly revenue 2025
  sql: SELECT date(posted_on,'start of month'), SUM(f.quantity*f.unit_price) FROM folio_charge f WHERE posted_on BETWEEN '2025-01-01' AND '2025-12-31' AND f.is_voided=0 GROUP BY 1
  alternatives:
  - SELECT date(posted_on,'start of month'), SUM(f.quantity*f.unit_price) FROM folio_charge f WHERE posted_on BETWEEN '2025-01-01' AND '2025-12-31' GROUP BY 1
- kind: grain
  question: check-ins by day of the week
  sql: SELECT CASE strftime('%w',check_in_date) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, COUNT(*) FROM reservation WHERE status IN ('checked_in','checked_out') GROUP BY 1
  alternatives:
  - SELECT CASE strftime('%w',check_in_date) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, COUNT(*) FROM reservation WHERE status NOT IN ('cancelled','no_show') GROUP BY 1
  - SELECT CASE strftime('%w',check_in_date) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, COUNT(*) FROM reservation WHERE status<>'cancelled' GROUP BY 1
  - SELECT CASE strftime('%w',check_in_date) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, COUNT(*) FROM reservation GROUP BY 1
  - SELECT CAST(strftime('%w',check_in_date) AS INTEGER), COUNT(*) FROM reservation WHERE status IN ('checked_in','checked_out') GROUP BY 1
  - SELECT CAST(strftime('%w',check_in_date) AS INTEGER), COUNT(*) FROM reservation WHERE status NOT IN ('cancelled','no_show') GROUP BY 1
  - SELECT CAST(strftime('%w',check_in_date) AS INTEGER), COUNT(*) FROM reservation WHERE status<>'cancelled' GROUP BY 1
  - SELECT CAST(strftime('%w',check_in_date) AS INTEGER), COUNT(*) FROM reservation GROUP BY 1
- kind: grain
  question: bookings by hour of day they were made
  sql: SELECT CAST(strftime('%H',booked_at) AS INTEGER), COUNT(*) FROM reservation GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%H',booked_at) AS INTEGER), COUNT(*) FROM reservation WHERE status<>'cancelled' GROUP BY 1
- kind: grain
  question: new reservatons per week this quarter
  sql: SELECT date(booked_at,'-6 days','weekday 1'), COUNT(*) FROM reservation WHERE booked_at>='2026-04-01' GROUP BY 1
  alternatives:
  - SELECT date(booked_at,'-6 days','weekday 1'), COUNT(*) FROM reservation WHERE booked_at>='2026-04-01' AND status<>'cancelled' GROUP BY 1
- kind: grain
  question: no-shows each quarter last year
  sql: SELECT date(check_in_date,'start of month',printf('-%d months',(strftime('%m',check_in_date)-1)%3)), COUNT(*) FROM reservation WHERE status='no_show' AND check_in_date BETWEEN '2025-01-01' AND '2025-12-31' GROUP BY 1
- kind: breakdown
  question: booking count by channel
  sql: SELECT c.name, COUNT(*) FROM reservation JOIN channel c USING (channel_id) GROUP BY c.channel_id
  alternatives:
  - SELECT c.name, COUNT(*) FROM reservation JOIN channel c USING (channel_id) WHERE status<>'cancelled' GROUP BY c.channel_id
- kind: breakdown
  question: non-room revenue split by category this year
  sql: SELECT category, SUM(f.quantity*f.unit_price) FROM folio_charge f WHERE category<>'room' AND posted_on>='2026-01-01' AND f.is_voided=0 GROUP BY 1
  alternatives:
  - SELECT category, SUM(f.quantity*f.unit_price) FROM folio_charge f WHERE category<>'room' AND posted_on>='2026-01-01' GROUP BY 1
- kind: breakdown
  question: for each property give me the number of reviews, avg overall score and avg cleanliness
  sql: SELECT h.name, COUNT(*), AVG(overall_score), AVG(cleanliness_score) FROM review JOIN reservation USING (reservation_id) JOIN hotel h USING (hotel_id) GROUP BY h.hotel_id
- kind: breakdown
  question: reservations per region and rate plan
  sql: SELECT region, rate_plan, COUNT(*) FROM reservation JOIN hotel h USING (hotel_id) GROUP BY 1,2
  alternatives:
  - SELECT region, rate_plan, COUNT(*) FROM reservation JOIN hotel h USING (hotel_id) WHERE status<>'cancelled' GROUP BY 1,2
- kind: breakdown
  question: average nightly rate by the room type they booked
  sql: SELECT t.name, AVG(nightly_rate) FROM reservation JOIN room_type t ON t.room_type_id=booked_room_type_id GROUP BY t.room_type_id
  alternatives:
  - SELECT t.name, AVG(nightly_rate) FROM reservation JOIN room_type t ON t.room_type_id=booked_room_type_id WHERE status<>'cancelled' GROUP BY t.room_type_id
  - SELECT t.name, AVG(nightly_rate) FROM reservation JOIN room_type t ON t.room_type_id=booked_room_type_id WHERE status NOT IN ('cancelled','no_show') GROUP BY t.room_type_id
  - SELECT t.name, AVG(nightly_rate) FROM reservation JOIN room_type t ON t.room_type_id=booked_room_type_id WHERE status IN ('checked_in','checked_out') GROUP BY t.room_type_id
- kind: computed
  question: adr by hotel for 2025
  sql: SELECT h.name, SUM(nightly_rate*(julianday(check_out_date)-julianday(check_in_date)))/SUM((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN hotel h USING (hotel_id) WHERE status IN ('checked_in','checked_out') AND check_in_date BETWEEN '2025-01-01' AND '2025-12-31' GROUP BY h.hotel_id
  alternatives:
  - SELECT h.name, SUM(nightly_rate*(julianday(check_out_date)-julianday(check_in_date)))/SUM((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN hotel h USING (hotel_id) WHERE status<>'cancelled' AND check_in_date BETWEEN '2025-01-01' AND '2025-12-31' GROUP BY h.hotel_id
  - SELECT h.name, AVG(nightly_rate) FROM reservation JOIN hotel h USING (hotel_id) WHERE status IN ('checked_in','checked_out') AND check_in_date BETWEEN '2025-01-01' AND '2025-12-31' GROUP BY h.hotel_id
  - SELECT h.name, AVG(nightly_rate) FROM reservation JOIN hotel h USING (hotel_id) WHERE status<>'cancelled' AND check_in_date BETWEEN '2025-01-01' AND '2025-12-31' GROUP BY h.hotel_id
- kind: computed
  question: room nights sold last month
  sql: SELECT SUM((julianday(check_out_date)-julianday(check_in_date))) FROM reservation WHERE status IN ('checked_in','checked_out') AND check_in_date BETWEEN '2026-05-01' AND '2026-05-31'
  alternatives:
  - SELECT SUM((julianday(check_out_date)-julianday(check_in_date))) FROM reservation WHERE status<>'cancelled' AND check_in_date BETWEEN '2026-05-01' AND '2026-05-31'
  - SELECT SUM(julianday(min(check_out_date,'2026-06-01'))-julianday(max(check_in_date,'2026-05-01'))) FROM reservation WHERE status IN ('checked_in','checked_out') AND check_in_date<'2026-06-01' AND check_out_date>'2026-05-01'
  - SELECT SUM(julianday(min(check_out_date,'2026-06-01'))-julianday(max(check_in_date,'2026-05-01'))) FROM reservation WHERE status<>'cancelled' AND check_in_date<'2026-06-01' AND check_out_date>'2026-05-01'
- kind: computed
  question: what did OTA commission on room revenue cost us last year
  sql: SELECT SUM(f.quantity*f.unit_price*commission_pct/100.0) FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN channel USING (channel_id) WHERE channel_type='OTA' AND category='room' AND f.is_voided=0 AND posted_on BETWEEN '2025-01-01' AND '2025-12-31'
  alternatives:
  - SELECT SUM(f.quantity*f.unit_price*commission_pct/100.0) FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN channel USING (channel_id) WHERE channel_type='OTA' AND category='room' AND f.is_voided=0 AND check_out_date BETWEEN '2025-01-01' AND '2025-12-31'
- kind: computed
  question: average folio total per reservation
  sql: SELECT AVG(total) FROM (SELECT SUM(f.quantity*f.unit_price) AS total FROM folio_charge f JOIN reservation r USING (reservation_id) WHERE f.is_voided=0 GROUP BY reservation_id)
  alternatives:
  - SELECT AVG(total) FROM (SELECT SUM(f.quantity*f.unit_price) AS total FROM folio_charge f JOIN reservation r USING (reservation_id) WHERE f.is_voided=0 AND status='checked_out' GROUP BY reservation_id)
  - SELECT AVG(total) FROM (SELECT SUM(f.quantity*f.unit_price) AS total FROM folio_charge f JOIN reservation r USING (reservation_id) GROUP BY reservation_id)
  - SELECT AVG(total) FROM (SELECT SUM(f.quantity*f.unit_price) AS total FROM folio_charge f JOIN reservation r USING (reservation_id) WHERE status='checked_out' GROUP BY reservation_id)
- kind: computed
  question: median nightly rate at larkfield lodge
  sql: SELECT AVG(nightly_rate) FROM (SELECT nightly_rate, ROW_NUMBER() OVER (ORDER BY nightly_rate) AS row_index, COUNT(*) OVER () AS row_count FROM reservation JOIN hotel h USING (hotel_id) WHERE h.name='Larkfield Lodge') WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
  alternatives:
  - SELECT AVG(nightly_rate) FROM (SELECT nightly_rate, ROW_NUMBER() OVER (ORDER BY nightly_rate) AS row_index, COUNT(*) OVER () AS row_count FROM reservation JOIN hotel h USING (hotel_id) WHERE h.name='Larkfield Lodge' AND status IN ('checked_in','checked_out')) WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
- kind: duration
  question: avg lenght of stay per hotel
  sql: SELECT h.name, AVG((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN hotel h USING (hotel_id) WHERE status IN ('checked_in','checked_out') GROUP BY h.hotel_id
  alternatives:
  - SELECT h.name, AVG((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN hotel h USING (hotel_id) GROUP BY h.hotel_id
  - SELECT h.name, AVG((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN hotel h USING (hotel_id) WHERE status='checked_out' GROUP BY h.hotel_id
  - SELECT h.name, AVG((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN hotel h USING (hotel_id) WHERE status NOT IN ('cancelled','no_show') GROUP BY h.hotel_id
  - SELECT h.name, AVG((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN hotel h USING (hotel_id) WHERE status<>'cancelled' GROUP BY h.hotel_id
- kind: duration
  question: booking lead time in days by channel
  sql: SELECT c.name, AVG(julianday(check_in_date)-julianday(date(booked_at))) FROM reservation JOIN channel c USING (channel_id) GROUP BY c.channel_id
  alternatives:
  - SELECT c.name, AVG(julianday(check_in_date)-julianday(date(booked_at))) FROM reservation JOIN channel c USING (channel_id) WHERE status<>'cancelled' GROUP BY c.channel_id
  - SELECT c.name, AVG(julianday(check_in_date)-julianday(date(booked_at))) FROM reservation JOIN channel c USING (channel_id) WHERE status NOT IN ('cancelled','no_show') GROUP BY c.channel_id
  - SELECT c.name, AVG(julianday(check_in_date)-julianday(booked_at)) FROM reservation JOIN channel c USING (channel_id) GROUP BY c.channel_id
  - SELECT c.name, AVG(julianday(check_in_date)-julianday(booked_at)) FROM reservation JOIN channel c USING (channel_id) WHERE status<>'cancelled' GROUP BY c.channel_id
  - SELECT c.name, AVG(julianday(check_in_date)-julianday(booked_at)) FROM reservation JOIN channel c USING (channel_id) WHERE status NOT IN ('cancelled','no_show') GROUP BY c.channel_id
- kind: duration
  question: How long does it take us on average to respond to a review?
  sql: SELECT AVG(julianday(responded_on)-julianday(reviewed_on)) FROM review
- kind: duration
  question: how many bookings were cancelled less than 3 days before arrival
  sql: SELECT COUNT(*) FROM reservation WHERE julianday(check_in_date)-julianday(cancelled_on)<3
- kind: ratio
  question: cancellation rate by channel
  percent: true
  sql: SELECT c.name, 100.0*AVG(status='cancelled') FROM reservation JOIN channel c USING (channel_id) GROUP BY c.channel_id
- kind: ratio
  question: direct share of bookings made this year
  percent: true
  sql: SELECT 100.0*AVG(channel_type='direct') FROM reservation JOIN channel USING (channel_id) WHERE booked_at>='2026-01-01'
  alternatives:
  - SELECT 100.0*AVG(channel_type='direct') FROM reservation JOIN channel USING (channel_id) WHERE booked_at>='2026-01-01' AND status<>'cancelled'
- kind: ratio
  question: what % of completed stays got a different room type than the one booked
  percent: true
  sql: SELECT 100.0*AVG(assigned_room_type_id<>booked_room_type_id) FROM reservation WHERE status='checked_out'
- kind: ratio
  question: restaurant and bar as a percentage of total revenue
  percent: true
  sql: SELECT 100.0*SUM(CASE WHEN category IN ('restaurant','bar') THEN f.quantity*f.unit_price END)/SUM(f.quantity*f.unit_price) FROM folio_charge f WHERE f.is_voided=0
  alternatives:
  - SELECT 100.0*SUM(CASE WHEN category IN ('restaurant','bar') THEN f.quantity*f.unit_price END)/SUM(f.quantity*f.unit_price) FROM folio_charge f
- kind: ranking
  question: top 10 guests by lifetime spend
  ordered: true
  sql: SELECT first_name, last_name, SUM(f.quantity*f.unit_price) FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN guest g USING (guest_id) WHERE f.is_voided=0 GROUP BY g.guest_id ORDER BY 3 DESC LIMIT 10
  alternatives:
  - SELECT first_name, last_name, SUM(f.quantity*f.unit_price) FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN guest g USING (guest_id) GROUP BY g.guest_id ORDER BY 3 DESC LIMIT 10
  - SELECT first_name, last_name, SUM(amount) FROM payment JOIN reservation USING (reservation_id) JOIN guest g USING (guest_id) GROUP BY g.guest_id ORDER BY 3 DESC LIMIT 10
- kind: ranking
  question: worst rated hotel
  sql: SELECT h.name, AVG(overall_score) FROM review JOIN reservation USING (reservation_id) JOIN hotel h USING (hotel_id) GROUP BY h.hotel_id ORDER BY 2 LIMIT 1
- kind: ranking
  question: 3 biggest corporate accounts by room nights
  ordered: true
  sql: SELECT c.name, SUM((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN company c USING (company_id) WHERE status IN ('checked_in','checked_out') GROUP BY c.company_id ORDER BY 2 DESC LIMIT 3
  alternatives:
  - SELECT c.name, SUM((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN company c USING (company_id) GROUP BY c.company_id ORDER BY 2 DESC LIMIT 3
  - SELECT c.name, SUM((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN company c USING (company_id) WHERE status NOT IN ('cancelled','no_show') GROUP BY c.company_id ORDER BY 2 DESC LIMIT 3
  - SELECT c.name, SUM((julianday(check_out_date)-julianday(check_in_date))) FROM reservation JOIN company c USING (company_id) WHERE status<>'cancelled' GROUP BY c.company_id ORDER BY 2 DESC LIMIT 3
- kind: ranking
  question: highest earning channel at each hotel
  sql: SELECT hotel_name, channel_name, revenue FROM (SELECT h.name AS hotel_name, c.name AS channel_name, SUM(f.quantity*f.unit_price) AS revenue, RANK() OVER (PARTITION BY h.hotel_id ORDER BY SUM(f.quantity*f.unit_price) DESC) AS revenue_rank FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN hotel h USING (hotel_id) JOIN channel c USING (channel_id) WHERE f.is_voided=0 GROUP BY h.hotel_id, c.channel_id) WHERE revenue_rank=1
  alternatives:
  - SELECT hotel_name, channel_name, revenue FROM (SELECT h.name AS hotel_name, c.name AS channel_name, SUM(f.quantity*f.unit_price) AS revenue, RANK() OVER (PARTITION BY h.hotel_id ORDER BY SUM(f.quantity*f.unit_price) DESC) AS revenue_rank FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN hotel h USING (hotel_id) JOIN channel c USING (channel_id) GROUP BY h.hotel_id, c.channel_id) WHERE revenue_rank=1
  - SELECT hotel_name, channel_name, revenue FROM (SELECT h.name AS hotel_name, c.name AS channel_name, SUM(f.quantity*f.unit_price) AS revenue, RANK() OVER (PARTITION BY h.hotel_id ORDER BY SUM(f.quantity*f.unit_price) DESC) AS revenue_rank FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN hotel h USING (hotel_id) JOIN channel c USING (channel_id) WHERE category='room' GROUP BY h.hotel_id, c.channel_id) WHERE revenue_rank=1
- kind: ranking
  question: which month was our best ever for room revenue
  sql: SELECT date(posted_on,'start of month'), SUM(f.quantity*f.unit_price) FROM folio_charge f WHERE category='room' AND f.is_voided=0 GROUP BY 1 ORDER BY 2 DESC LIMIT 1
- kind: window
  question: cumulative revenue month by month this year
  sql: SELECT date(posted_on,'start of month'), SUM(SUM(f.quantity*f.unit_price)) OVER (ORDER BY date(posted_on,'start of month')) FROM folio_charge f WHERE posted_on>='2026-01-01' AND f.is_voided=0 GROUP BY 1
  alternatives:
  - SELECT date(posted_on,'start of month'), SUM(SUM(f.quantity*f.unit_price)) OVER (ORDER BY date(posted_on,'start of month')) FROM folio_charge f WHERE posted_on>='2026-01-01' GROUP BY 1
- kind: window
  question: revenue growth % per hotel, 2025 vs 2024
  percent: true
  sql: SELECT h.name, 100.0*SUM(CASE WHEN posted_on LIKE '2025%' THEN f.quantity*f.unit_price END)/SUM(CASE WHEN posted_on LIKE '2024%' THEN f.quantity*f.unit_price END)-100 FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN hotel h USING (hotel_id) WHERE f.is_voided=0 GROUP BY h.hotel_id
  alternatives:
  - SELECT h.name, 100.0*SUM(CASE WHEN posted_on LIKE '2025%' THEN f.quantity*f.unit_price END)/SUM(CASE WHEN posted_on LIKE '2024%' THEN f.quantity*f.unit_price END)-100 FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN hotel h USING (hotel_id) GROUP BY h.hotel_id
- kind: window
  question: 3 month moving avg of bookings taken in 2025
  sql: SELECT month_start, moving_average FROM (SELECT date(booked_at,'start of month') AS month_start, AVG(COUNT(*)) OVER (ORDER BY date(booked_at,'start of month') ROWS 2 PRECEDING) AS moving_average FROM reservation GROUP BY 1) WHERE month_start LIKE '2025%'
  alternatives:
  - SELECT month_start, moving_average FROM (SELECT date(booked_at,'start of month') AS month_start, AVG(COUNT(*)) OVER (ORDER BY date(booked_at,'start of month') ROWS 2 PRECEDING) AS moving_average FROM reservation WHERE status<>'cancelled' GROUP BY 1) WHERE month_start LIKE '2025%'
  - SELECT month_start, moving_average FROM (SELECT date(booked_at,'start of month') AS month_start, AVG(COUNT(*)) OVER (ORDER BY date(booked_at,'start of month') ROWS 2 PRECEDING) AS moving_average FROM reservation WHERE booked_at>='2025-01-01' GROUP BY 1) WHERE month_start LIKE '2025%'
  - SELECT month_start, moving_average FROM (SELECT date(booked_at,'start of month') AS month_start, AVG(COUNT(*)) OVER (ORDER BY date(booked_at,'start of month') ROWS 2 PRECEDING) AS moving_average FROM reservation WHERE booked_at>='2025-01-01' AND status<>'cancelled' GROUP BY 1) WHERE month_start LIKE '2025%'
- kind: absence
  question: corporate accounts that have never booked
  sql: SELECT name FROM company c WHERE NOT EXISTS (SELECT 1 FROM reservation r WHERE r.company_id=c.company_id)
- kind: absence
  question: how many guests stayed with us in 2024 but not in 2025
  sql: SELECT COUNT(*) FROM (SELECT guest_id FROM reservation WHERE status IN ('checked_in','checked_out') AND check_in_date LIKE '2024%' EXCEPT SELECT guest_id FROM reservation WHERE status IN ('checked_in','checked_out') AND check_in_date LIKE '2025%')
  alternatives:
  - SELECT COUNT(*) FROM (SELECT guest_id FROM reservation WHERE status IN ('checked_in','checked_out') AND check_out_date LIKE '2024%' EXCEPT SELECT guest_id FROM reservation WHERE status IN ('checked_in','checked_out') AND check_out_date LIKE '2025%')
- kind: structure
  question: total charged vs total paid by hotel
  sql: SELECT h.name, (SELECT SUM(f.quantity*f.unit_price) FROM folio_charge f JOIN reservation r USING (reservation_id) WHERE r.hotel_id=h.hotel_id AND f.is_voided=0), (SELECT SUM(amount) FROM payment JOIN reservation r USING (reservation_id) WHERE r.hotel_id=h.hotel_id) FROM hotel h
  alternatives:
  - SELECT h.name, (SELECT SUM(f.quantity*f.unit_price) FROM folio_charge f JOIN reservation r USING (reservation_id) WHERE r.hotel_id=h.hotel_id), (SELECT SUM(amount) FROM payment JOIN reservation r USING (reservation_id) WHERE r.hotel_id=h.hotel_id) FROM hotel h
- kind: structure
  question: total revenue from Brantwick Group including its subsidaries
  sql: SELECT SUM(f.quantity*f.unit_price) FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN company c USING (company_id) LEFT JOIN company p ON p.company_id=c.parent_company_id WHERE 'Brantwick Group' IN (c.name,p.name) AND f.is_voided=0
  alternatives:
  - SELECT SUM(f.quantity*f.unit_price) FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN company c USING (company_id) LEFT JOIN company p ON p.company_id=c.parent_company_id WHERE 'Brantwick Group' IN (c.name,p.name)
- kind: structure
  question: guests with more than 8 completed stays
  sql: SELECT first_name, last_name FROM reservation JOIN guest g USING (guest_id) WHERE status='checked_out' GROUP BY g.guest_id HAVING COUNT(*)>8
  alternatives:
  - SELECT g.guest_id FROM reservation JOIN guest g USING (guest_id) WHERE status='checked_out' GROUP BY g.guest_id HAVING COUNT(*)>8
- kind: unanswerable
  question: how do our rates compare with the comp set
  unanswerable: true
- kind: unanswerable
  question: housekeeping labour cost per ocupied room
  unanswerable: true
- turns:
  - question: revenue by hotel this year
    sql: SELECT h.name, SUM(f.quantity*f.unit_price) FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN hotel h USING (hotel_id) WHERE posted_on>='2026-01-01' AND f.is_voided=0 GROUP BY h.hotel_id
    alternatives:
    - SELECT h.name, SUM(f.quantity*f.unit_price) FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN hotel h USING (hotel_id) WHERE posted_on>='2026-01-01' GROUP BY h.hotel_id
  - question: rooms only
    sql: SELECT h.name, SUM(f.quantity*f.unit_price) FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN hotel h USING (hotel_id) WHERE posted_on>='2026-01-01' AND category='room' AND f.is_voided=0 GROUP BY h.hotel_id
  - question: top 2
    ordered: true
    sql: SELECT h.name, SUM(f.quantity*f.unit_price) FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN hotel h USING (hotel_id) WHERE posted_on>='2026-01-01' AND category='room' AND f.is_voided=0 GROUP BY h.hotel_id ORDER BY 2 DESC LIMIT 2
- turns:
  - question: how many cancellations came in last quarter
    sql: SELECT COUNT(*) FROM reservation WHERE cancelled_on BETWEEN '2026-01-01' AND '2026-03-31'
  - question: split that by rate plan
    sql: SELECT rate_plan, COUNT(*) FROM reservation WHERE cancelled_on BETWEEN '2026-01-01' AND '2026-03-31' GROUP BY 1
  - question: same quarter a year earlier?
    sql: SELECT rate_plan, COUNT(*) FROM reservation WHERE cancelled_on BETWEEN '2025-01-01' AND '2025-03-31' GROUP BY 1
- turns:
  - question: average review score in edinburgh
    sql: SELECT AVG(overall_score) FROM review JOIN reservation USING (reservation_id) JOIN hotel h USING (hotel_id) WHERE city='Edinburgh'
  - question: what about bristol
    sql: SELECT AVG(overall_score) FROM review JOIN reservation USING (reservation_id) JOIN hotel h USING (hotel_id) WHERE city='Bristol'
- turns:
  - question: payments taken in may by method
    sql: SELECT method, SUM(amount) FROM payment WHERE paid_on LIKE '2026-05%' GROUP BY 1
  - question: leave out deposits
    sql: SELECT method, SUM(amount) FROM payment WHERE paid_on LIKE '2026-05%' AND payment_type<>'deposit' GROUP BY 1
- turns:
  - question: guest count by country
    sql: SELECT country, COUNT(*) FROM guest GROUP BY 1
  - question: just loyalty members
    sql: SELECT country, COUNT(*) FROM guest WHERE loyalty_tier IS NOT NULL GROUP BY 1
  - question: and who've opted in to marketing
    sql: SELECT country, COUNT(*) FROM guest WHERE loyalty_tier IS NOT NULL AND marketing_opt_in=1 GROUP BY 1
