-- A small hotel chain: reservations, folio charges, payments and guest reviews.
-- Singular snake_case names, declared keys, ISO dates and timestamps, decimal money, 0/1 flags.
CREATE TABLE hotel (hotel_id INTEGER PRIMARY KEY, name TEXT NOT NULL, city TEXT NOT NULL, region TEXT NOT NULL, star_rating INTEGER NOT NULL, opened_on DATE NOT NULL);
CREATE TABLE room_type (room_type_id INTEGER PRIMARY KEY, name TEXT NOT NULL, max_occupancy INTEGER NOT NULL, rack_rate DECIMAL(10,2) NOT NULL);
CREATE TABLE room (room_id INTEGER PRIMARY KEY, hotel_id INTEGER NOT NULL REFERENCES hotel, room_type_id INTEGER NOT NULL REFERENCES room_type, room_number TEXT NOT NULL, size_sqm INTEGER NOT NULL, is_accessible BOOLEAN NOT NULL);
CREATE TABLE channel (channel_id INTEGER PRIMARY KEY, name TEXT NOT NULL, channel_type TEXT NOT NULL, commission_pct DECIMAL(4,1) NOT NULL);
CREATE TABLE company (company_id INTEGER PRIMARY KEY, name TEXT NOT NULL, industry TEXT, parent_company_id INTEGER REFERENCES company (company_id));
CREATE TABLE guest (guest_id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, email TEXT, country TEXT NOT NULL, birth_date DATE, loyalty_tier TEXT, marketing_opt_in BOOLEAN NOT NULL);
CREATE TABLE reservation (
  reservation_id INTEGER PRIMARY KEY, confirmation_code TEXT NOT NULL UNIQUE,
  guest_id INTEGER NOT NULL REFERENCES guest, hotel_id INTEGER NOT NULL REFERENCES hotel,
  booked_room_type_id INTEGER NOT NULL REFERENCES room_type, assigned_room_type_id INTEGER REFERENCES room_type,
  channel_id INTEGER NOT NULL REFERENCES channel, company_id INTEGER REFERENCES company,
  booked_at DATETIME NOT NULL, check_in_date DATE NOT NULL, check_out_date DATE NOT NULL,
  adults INTEGER NOT NULL, children INTEGER NOT NULL, rate_plan TEXT NOT NULL, nightly_rate DECIMAL(10,2) NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('confirmed','checked_in','checked_out','cancelled','no_show')),
  cancelled_on DATE, updated_at DATETIME NOT NULL);
CREATE TABLE folio_charge (folio_charge_id INTEGER PRIMARY KEY, reservation_id INTEGER NOT NULL REFERENCES reservation, posted_on DATE NOT NULL, category TEXT NOT NULL, quantity INTEGER NOT NULL, unit_price DECIMAL(10,2) NOT NULL, is_voided BOOLEAN NOT NULL);
CREATE TABLE payment (payment_id INTEGER PRIMARY KEY, reservation_id INTEGER NOT NULL REFERENCES reservation, paid_on DATE NOT NULL, payment_type TEXT NOT NULL, method TEXT NOT NULL, amount DECIMAL(10,2) NOT NULL);
CREATE TABLE review (review_id INTEGER PRIMARY KEY, reservation_id INTEGER NOT NULL UNIQUE REFERENCES reservation, reviewed_on DATE NOT NULL, overall_score INTEGER NOT NULL, cleanliness_score INTEGER, source TEXT NOT NULL, responded_on DATE);
CREATE INDEX folio_charge_reservation_index ON folio_charge (reservation_id);
CREATE INDEX payment_reservation_index ON payment (reservation_id);
CREATE VIEW hotel_monthly_revenue AS
SELECT h.name AS hotel_name, date(f.posted_on,'start of month') AS month_start, SUM(f.quantity*f.unit_price) AS total_revenue
FROM folio_charge f JOIN reservation r USING (reservation_id) JOIN hotel h USING (hotel_id) WHERE f.is_voided=0 GROUP BY h.hotel_id, month_start;

CREATE TEMP TABLE hash_values AS
WITH RECURSIVE sequence(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM sequence WHERE n<6000),
seed AS (SELECT n, (n*n*40503+n*2654435761)%1000000007 AS x FROM sequence)
SELECT n, x*2246822519%4294967296/65536 AS h1, x*3266489917%4294967296/65536 AS h2, x*668265263%4294967296/65536 AS h3,
  x*374761393%4294967296/65536 AS h4, x*1597334677%4294967296/65536 AS h5, x*3812015801%4294967296/65536 AS h6,
  x*2869860233%4294967296/65536 AS h7, x*1103515245%4294967296/65536 AS h8, x*3432918353%4294967296/65536 AS h9 FROM seed;
CREATE INDEX temp.hash_values_index ON hash_values (n);

INSERT INTO hotel VALUES (1,'The Aldermoor','London','South',5,'2009-04-01'),(2,'Quayside Lantern','Bristol','South',4,'2013-09-15'),(3,'Weavers Court','Manchester','North',4,'2016-03-01'),(4,'Thistlebank House','Edinburgh','Scotland',4,'2018-06-20'),(5,'Larkfield Lodge','York','North',3,'2021-05-10'),(6,'Canalgate Inn','London','South',3,'2023-02-01');
INSERT INTO room_type VALUES (1,'Standard',2,110),(2,'Superior',2,140),(3,'Deluxe',3,180),(4,'Family',4,205),(5,'Suite',4,320);
INSERT INTO room SELECT hotel_id*100+n, hotel_id, CASE WHEN n<=5 THEN n ELSE 1+(h1+hotel_id)%5*(h2%5)/4 END, (1+n/10)*100+n%10+1, 18+(h3+hotel_id*7)%30, (h4+hotel_id)%8=0 FROM hotel JOIN hash_values ON n<=38-hotel_id*4;
INSERT INTO channel VALUES (1,'Website','direct',0),(2,'Roomhopper','OTA',17),(3,'Phone','direct',0),(4,'Stayfinch','OTA',15),(5,'Travel Agent','agency',10),(6,'Corporate Portal','corporate',3.5);
INSERT INTO company VALUES (1,'Brantwick Group','Finance',NULL),(2,'Oskell Pharma','Healthcare',NULL),(3,'Brantwick Insurance','Finance',1),(4,'Verrow Software','Technology',NULL),(5,'Tarn Capital','Finance',1),(6,'Halden Rail','Transport',NULL),(7,'Oskell Labs','Healthcare',2),(8,'Pellam Media',NULL,NULL),(9,'Corvane Energy','Energy',NULL),(10,'Mirefield Foods','Retail',NULL),(11,'Dunlow Freight','Transport',6);
INSERT INTO guest SELECT n,
  trim(substr('Alice Ben   Carla David Elena Farid Grace Hugo  Ines  Jonas Kira  Liam  Maya  Noah  Olga  Pavel Rosa  Sami  Tessa Umar  Vera  Will  Yara  Zoe   Anton Bella Colin Dina  Emil  ',1+n%29*6,6)),
  trim(substr('Abbot  Brandt Costa  Dufour Ellery Farrow Garnet Haas   Ibarra Jessop Keane  Lindt  Moreau Novak  Oakes  Pryce  Quill  Rossel Sayer  Thorne Ulmer  Voss   Wren   Yates  Zeller Ashby  Birch  Crane  Doyle  Eames  Frost  ',1+n%31*7,7)),
  CASE WHEN h1%11>0 THEN 'guest'||n||'@example.com' END,
  CASE WHEN h2%100<48 THEN 'United Kingdom' WHEN h2%100<64 THEN 'United States' WHEN h2%100<77 THEN 'Germany' WHEN h2%100<87 THEN 'France' WHEN h2%100<93 THEN 'Spain' WHEN h2%100<98 THEN 'Netherlands' ELSE 'Japan' END,
  CASE WHEN h3%9>0 THEN date('1950-01-01','+'||(h4%19500)||' days') END,
  CASE WHEN h5%100<5 THEN 'platinum' WHEN h5%100<18 THEN 'gold' WHEN h5%100<42 THEN 'silver' END, h6%5<2
FROM hash_values WHERE n<=920;

WITH attributes AS (
  SELECT *, date('2024-01-01','+'||(h1%985)||' days') AS arrival_date, 1+h2%4*(h2/4%7)/3 AS night_count,
    CAST(substr('11111222233334445566',1+h3%20,1) AS INT) AS hotel_id, CAST(substr('11111112222233334455',1+h4%20,1) AS INT) AS type_id,
    CAST(substr('11111122222334445666',1+h5%20,1) AS INT) AS channel_id, 1+h6%12*(h6/12%12) AS lead_days
  FROM hash_values WHERE n<=2900),
dated AS (SELECT *, date(arrival_date,'-'||lead_days||' days') AS booking_date, date(arrival_date,'+'||night_count||' days') AS departure_date,
    date(arrival_date,'-'||(h8%lead_days)||' days') AS cancellation_date FROM attributes),
classified AS (SELECT *, CASE WHEN h7%100<(CASE WHEN channel_id IN (2,4) THEN 21 ELSE 9 END) AND cancellation_date<='2026-06-17' THEN 'cancelled'
    WHEN arrival_date>='2026-06-17' THEN 'confirmed' WHEN h7%100>96 THEN 'no_show' WHEN departure_date>'2026-06-17' THEN 'checked_in' ELSE 'checked_out' END AS status FROM dated)
INSERT INTO reservation SELECT n, 'R'||(100000+n), 1+(h9%920)*(300+h8%701)/1000, hotel_id, type_id,
  CASE WHEN status LIKE 'checked%' THEN min(5,type_id+(h4/20%8=0)) END, channel_id, CASE WHEN channel_id=6 THEN 1+min(h5/20%9,h5/180%11) END,
  booking_date||printf(' %02d:%02d:00',7+h3/20%9+h3/180%8,h2/28%60), arrival_date, departure_date,
  1+(h8/7%3>0), CASE WHEN type_id=4 THEN 1+h9/5%2 WHEN type_id IN (3,5) THEN h9/5%3=0 ELSE 0 END,
  CASE WHEN channel_id=6 THEN 'corporate' WHEN h7/100%10<5 THEN 'flexible' WHEN h7/100%10<8 THEN 'non_refundable' ELSE 'bed_and_breakfast' END,
  round(rack_rate*(0.2+star_rating*0.15+h6/144%25/100.0+(substr(arrival_date,6,2) IN ('06','07','08'))*0.15+(substr(arrival_date,1,4)-2024)*0.04),2),
  status, CASE WHEN status='cancelled' THEN cancellation_date END, min(departure_date,'2026-06-17')||' 23:30:00'
FROM classified JOIN hotel USING (hotel_id) JOIN room_type ON room_type_id=type_id WHERE booking_date<='2026-06-17';

INSERT INTO folio_charge SELECT NULL, reservation_id, check_in_date, 'room', julianday(check_out_date)-julianday(check_in_date), nightly_rate, 0 FROM reservation WHERE status LIKE 'checked%';
INSERT INTO folio_charge SELECT NULL, reservation_id,
  min('2026-06-17',date(check_in_date,'+'||(h2/9%CAST(julianday(check_out_date)-julianday(check_in_date) AS INT))||' days')),
  CASE WHEN h5/7%20<7 THEN 'restaurant' WHEN h5/7%20<11 THEN 'bar' WHEN h5/7%20<14 THEN 'parking' WHEN h5/7%20<16 THEN 'spa' WHEN h5/7%20<19 THEN 'minibar' ELSE 'laundry' END,
  1+h7/11%3, CASE WHEN h5/7%20<7 THEN 18+h8%3000/100.0 WHEN h5/7%20 BETWEEN 11 AND 13 THEN 18 WHEN h5/7%20 IN (14,15) THEN 45+h8%12*5 ELSE 4+h8%40/4.0 END, h6/13%35=0
FROM hash_values JOIN reservation ON reservation_id=1+(h9*7+h3)%2900 WHERE n<=4400 AND status LIKE 'checked%';

INSERT INTO payment SELECT NULL, reservation_id, date(booked_at), 'deposit', CASE WHEN h1%4=0 THEN 'debit_card' ELSE 'credit_card' END, nightly_rate
FROM reservation JOIN hash_values ON n=reservation_id+3000 WHERE rate_plan='non_refundable';
INSERT INTO payment SELECT NULL, reservation_id, check_out_date, 'settlement',
  CASE WHEN company_id IS NOT NULL THEN 'bank_transfer' WHEN h2%10<6 THEN 'credit_card' WHEN h2%10<9 THEN 'debit_card' ELSE 'cash' END, round(balance,2)
FROM (SELECT r.*, SUM(quantity*unit_price)-(rate_plan='non_refundable')*nightly_rate AS balance FROM reservation r JOIN folio_charge USING (reservation_id) WHERE status='checked_out' AND is_voided=0 GROUP BY reservation_id)
JOIN hash_values ON n=reservation_id+3000 WHERE balance>0.005 AND h3%70>0;

INSERT INTO review SELECT NULL, reservation_id, review_date, max(1,10-h6%4*(h6/4%4)*2/3-h9%2-(hotel_id IN (3,6))),
  CASE WHEN h7%8>0 THEN 10-h7/8%4-(hotel_id=6) END, CASE WHEN channel_id IN (2,4) THEN 'ota_site' WHEN h8%3=0 THEN 'review_site' ELSE 'email_survey' END,
  CASE WHEN h1/4%10<6 AND date(review_date,'+'||(h8/3%9)||' days')<='2026-06-17' THEN date(review_date,'+'||(h8/3%9)||' days') END
FROM (SELECT *, date(check_out_date,'+'||(1+h5%10)||' days') AS review_date FROM reservation JOIN hash_values ON n=reservation_id+3000)
WHERE status='checked_out' AND h4%100<42 AND review_date<='2026-06-17';
DROP TABLE hash_values;
