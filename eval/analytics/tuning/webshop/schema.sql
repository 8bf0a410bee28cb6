-- An online retailer of home, outdoor and electronic goods.
-- Plural snake_case names, declared foreign keys, ISO timestamps, decimal money, 0/1 flags.
CREATE TABLE categories (id INTEGER PRIMARY KEY, name TEXT NOT NULL, parent_id INTEGER REFERENCES categories(id));
CREATE TABLE products (id INTEGER PRIMARY KEY, sku TEXT NOT NULL UNIQUE, name TEXT NOT NULL, brand TEXT NOT NULL, category_id INTEGER NOT NULL REFERENCES categories(id), list_price DECIMAL(10,2) NOT NULL, cost_price DECIMAL(10,2) NOT NULL, weight_grams INTEGER, stock_quantity INTEGER NOT NULL, reorder_level INTEGER NOT NULL, is_active INTEGER NOT NULL, updated_at TIMESTAMP);
CREATE TABLE customers (id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, email TEXT NOT NULL UNIQUE, phone TEXT, birth_date DATE, acquisition_source TEXT NOT NULL, is_newsletter_subscriber INTEGER NOT NULL, referred_by_id INTEGER REFERENCES customers(id), registered_at TIMESTAMP NOT NULL, updated_at TIMESTAMP);
CREATE TABLE addresses (id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers(id), street TEXT NOT NULL, city TEXT NOT NULL, country TEXT NOT NULL);
CREATE TABLE coupons (id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, percent_off INTEGER NOT NULL, expires_on DATE);
CREATE TABLE orders (id INTEGER PRIMARY KEY, order_number TEXT NOT NULL UNIQUE, customer_id INTEGER NOT NULL REFERENCES customers(id), billing_address_id INTEGER NOT NULL REFERENCES addresses(id), shipping_address_id INTEGER NOT NULL REFERENCES addresses(id), coupon_id INTEGER REFERENCES coupons(id), channel TEXT NOT NULL, status TEXT NOT NULL, is_gift INTEGER NOT NULL, placed_at TIMESTAMP NOT NULL, subtotal DECIMAL(10,2), discount_amount DECIMAL(10,2), shipping_fee DECIMAL(10,2), total_amount DECIMAL(10,2), updated_at TIMESTAMP);
CREATE TABLE order_items (id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders(id), product_id INTEGER NOT NULL REFERENCES products(id), quantity INTEGER NOT NULL, unit_price DECIMAL(10,2) NOT NULL);
CREATE INDEX order_items_order_id_index ON order_items(order_id);
CREATE TABLE payments (id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders(id), method TEXT NOT NULL, status TEXT NOT NULL, amount DECIMAL(10,2) NOT NULL, processed_at TIMESTAMP NOT NULL);
CREATE TABLE shipments (id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders(id), carrier TEXT NOT NULL, shipping_cost DECIMAL(10,2) NOT NULL, shipped_at TIMESTAMP NOT NULL, promised_on DATE NOT NULL, delivered_at TIMESTAMP);
CREATE TABLE returns (id INTEGER PRIMARY KEY, order_item_id INTEGER NOT NULL REFERENCES order_items(id), reason TEXT NOT NULL, quantity INTEGER NOT NULL, requested_at TIMESTAMP NOT NULL, refunded_at TIMESTAMP, refund_amount DECIMAL(10,2));
CREATE TABLE reviews (id INTEGER PRIMARY KEY, product_id INTEGER NOT NULL REFERENCES products(id), customer_id INTEGER NOT NULL REFERENCES customers(id), rating INTEGER NOT NULL, created_at TIMESTAMP NOT NULL);

CREATE TEMP TABLE hashes (n INTEGER PRIMARY KEY, h1, h2, h3, h4, h5, h6, h7, h8);
WITH RECURSIVE sequence(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM sequence WHERE n < 16000)
INSERT INTO hashes SELECT n, n*(n+11)*2654435761%4294967296/65536, n*(n+23)*2246822519%4294967296/65536, n*(n+37)*3266489917%4294967296/65536, n*(n+41)*668265263%4294967296/65536, n*(n+59)*374761393%4294967296/65536, n*(n+67)*1597334677%4294967296/65536, n*(n+73)*3812015801%4294967296/65536, n*(n+89)*2869860233%4294967296/65536 FROM sequence;

INSERT INTO categories VALUES (1,'Home',NULL),(2,'Outdoor',NULL),(3,'Electronics',NULL),(4,'Kitchen',1),(5,'Bedding',1),(6,'Lighting',1),(7,'Camping',2),(8,'Cycling',2),(9,'Garden',2),(10,'Audio',3),(11,'Phone Accessories',3);
INSERT INTO coupons VALUES (1,'WELCOME10',10,NULL),(2,'SAVE15',15,'2026-12-31'),(3,'VIP20',20,NULL),(4,'COMEBACK5',5,'2026-09-30'),(5,'FRIEND12',12,NULL),(6,'FLASH30',30,'2025-03-31'),(7,'SUMMER25',25,'2026-08-31');

WITH generated AS (SELECT *, (n-1)%24 AS type_index, (n-1)/24 AS series_index FROM hashes WHERE n <= 96),
priced AS (SELECT *, ('[35,42,55,60,28,75,38,24,48,140,70,65,45,22,30,26,19,52,95,58,80,15,20,32]' ->> type_index)*(80+h1%70)/100+0.99 AS price FROM generated)
INSERT INTO products SELECT n, 'SKU-'||(1000+n),
 ('["Classic","Compact","Premium","Nordic"]' ->> CASE n WHEN 49 THEN 0 ELSE series_index END)||' '||('["Kettle","Frying Pan","Knife Set","Duvet","Pillow","Wool Blanket","Desk Lamp","String Lights","Floor Lamp","Tent","Sleeping Bag","Backpack","Helmet","Bike Light","Bike Lock","Hose","Trowel Set","Planter","Headphones","Speaker","Earbuds","Phone Case","Charger","Power Bank"]' ->> type_index),
 '["Alderwyn","Brimvale","Corvessa","Dunmoss","Elvaro","Fennwick"]' ->> (CASE n WHEN 1 THEN 0 WHEN 49 THEN 3 ELSE h2%6 END), 4+type_index/3, price, ROUND(price*(38+h3%30)/100,2),
 CASE WHEN h4%14>0 THEN 120+h4%3400 END, CASE WHEN h5%11=0 THEN 0 ELSE h5%190 END, 10+h6%4*5, h7%10>0, datetime('2026-01-05 03:00:00','+'||(h8%130)||' days') FROM priced;

WITH generated AS (SELECT *, n-7000 AS id,
 '["Anna","Ben","Clara","David","Elena","Felix","Greta","Hugo","Ines","Jonas","Katja","Liam","Mara","Nico","Olivia","Pavel","Rosa","Samir","Tessa","Umar","Vera","Wim","Yara","Zoe","Aiden","Bianca","Cem","Dalia","Emil","Farah","Gil"]' ->> (n%31) AS first_name,
 '["Ashgrove","Brandvik","Corlett","Delvaux","Eikland","Farrowby","Galvane","Holmqvar","Iverton","Janssel","Kestrin","Lindmoor","Marchetta","Norvell","Okandu","Pellerin","Quarrel","Rosvold","Santavi","Thornquist","Ulbrecht","Varenne","Westerlo","Yardell","Zellwick","Amberlin","Bexford","Castaign"]' ->> (n%28) AS last_name,
 datetime('2023-10-01','+'||((n-7001)*961/900)||' days','+'||(h1%21000)||' seconds') AS registered_at FROM hashes WHERE n BETWEEN 7001 AND 7900)
INSERT INTO customers SELECT id, first_name, last_name, lower(first_name||'.'||last_name)||id||'@example.com', CASE WHEN h2%5>0 THEN '555-'||(10000+id*7) END,
 CASE WHEN h3%7>0 THEN date('1958-01-01','+'||(h3%17000)||' days') END,
 CASE WHEN id>30 AND h4%8=0 THEN 'referral' ELSE '["organic_search","organic_search","organic_search","paid_search","paid_search","social","affiliate"]' ->> (h5%7) END,
 h6%100<43, CASE WHEN id>30 AND h4%8=0 THEN 1+(h7%30)*(h8%30)/30 END, registered_at, registered_at FROM generated;

WITH generated AS (SELECT *, '[0,0,0,1,1,2,2,3,3,4,5,5,6,7,8,9]' ->> (h1%16) AS city_index FROM hashes WHERE n BETWEEN 8001 AND 9200)
INSERT INTO addresses SELECT n-8000, CASE WHEN n<=8900 THEN n-8000 ELSE (n-8900)*3 END, (1+h2%140)||' '||('["Mill Lane","Station Road","Park Avenue","Canal Street"]' ->> (h3%4)),
 '["Berlin","Munich","Hamburg","Paris","Lyon","Amsterdam","Utrecht","Vienna","Madrid","Dublin"]' ->> city_index,
 '["Germany","Germany","Germany","France","France","Netherlands","Netherlands","Austria","Spain","Ireland"]' ->> city_index FROM generated;

WITH dated AS (SELECT *, MIN(912, (n*1330/3000-n*n*418/9000000)+h8%3) AS day_offset FROM hashes WHERE n <= 3000),
generated AS (SELECT *, 1+((day_offset+48)*900/961)*(h1%1000)*(1000+h1%1000)/2000000 AS customer_id FROM dated)
INSERT INTO orders (id, order_number, customer_id, billing_address_id, shipping_address_id, coupon_id, channel, status, is_gift, placed_at)
SELECT n, 'WS-'||(100000+n), customer_id, customer_id, CASE WHEN customer_id%3=0 AND h2%2=0 THEN 900+customer_id/3 ELSE customer_id END,
 CASE WHEN h3%100<26 THEN '[1,1,1,2,2,3,4,5]' ->> (h3/100%8) END,
 CASE WHEN h4%100<22+n/200 THEN 'mobile_app' WHEN h4%100<87 THEN 'website' ELSE 'marketplace' END,
 CASE WHEN h5%100<5 THEN 'cancelled' WHEN day_offset>=911 THEN 'pending' WHEN day_offset>=909 OR (day_offset>885 AND h5%100>92) THEN 'processing' ELSE 'shipped' END,
 h6%100<9, datetime('2023-11-20','+'||day_offset||' days','+'||('[6,7,8,9,10,11,12,12,13,14,15,16,17,18,19,19,20,20,20,21,21,22,23]' ->> (h7%23))||' hours','+'||(h2%3600)||' seconds') FROM generated;

INSERT INTO order_items (order_id, product_id, quantity, unit_price)
SELECT o.id, p.id, '[1,1,1,1,1,1,2,2,3,4]' ->> (line_hash.h2%10), ROUND(p.list_price*CASE WHEN o.placed_at<'2025-01-01' THEN 0.94 ELSE 1 END,2)
FROM orders o CROSS JOIN hashes order_hash ON order_hash.n=o.id+12500
CROSS JOIN (SELECT 0 AS line_index UNION ALL SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3) lines ON line_index<('[1,1,1,1,1,2,2,2,3,4]' ->> (order_hash.h1%10))
CROSS JOIN hashes line_hash ON line_hash.n=o.id*4+line_index
CROSS JOIN products p ON p.id=1+((order_hash.h2%1000)*(order_hash.h2%1000)*91/1000000+line_index*17)%91 ORDER BY o.id, line_index;
UPDATE orders SET subtotal=(SELECT ROUND(SUM(quantity*unit_price),2) FROM order_items WHERE order_id=orders.id);
UPDATE orders SET discount_amount=ROUND(subtotal*COALESCE((SELECT percent_off FROM coupons WHERE id=coupon_id),0)/100.0,2), shipping_fee=CASE WHEN subtotal>=100 THEN 0 ELSE 5.95 END;
UPDATE orders SET total_amount=ROUND(subtotal-discount_amount+shipping_fee,2);

INSERT INTO payments (order_id, method, status, amount, processed_at)
SELECT o.id, '["credit_card","credit_card","credit_card","digital_wallet","digital_wallet","bank_transfer","pay_later"]' ->> (h1%7), attempt_status, total_amount, MIN('2026-05-20 23:59:59',datetime(placed_at,'+'||delay_seconds||' seconds'))
FROM orders o JOIN hashes ON n=o.id+3100 JOIN (SELECT 'failed' AS attempt_status, 20 AS delay_seconds UNION ALL SELECT 'succeeded', 150)
WHERE CASE attempt_status WHEN 'failed' THEN h2%100<5+h1%7 ELSE o.status NOT IN ('cancelled','pending') END ORDER BY o.id, delay_seconds;

WITH generated AS (SELECT o.id, placed_at, h2, h3, '[0,0,0,1,1,2,3]' ->> (h1%7) AS carrier_index, datetime(placed_at,'+'||(300+h4%3300)||' minutes') AS shipped_at FROM orders o JOIN hashes ON n=o.id+6200 WHERE status='shipped')
INSERT INTO shipments (order_id, carrier, shipping_cost, shipped_at, promised_on, delivered_at)
SELECT id, '["Parcelora","Swiftkite","Nordhaul","BlueHeron Post"]' ->> carrier_index, (390+h2%420+carrier_index*35)/100.0, shipped_at, date(placed_at,'+6 days'), datetime(shipped_at,'+'||(1300+h3%(5200+carrier_index*1100))||' minutes') FROM generated;
UPDATE shipments SET delivered_at=NULL WHERE delivered_at>='2026-05-21';
UPDATE orders SET status='delivered' WHERE id IN (SELECT order_id FROM shipments WHERE delivered_at IS NOT NULL);
UPDATE orders SET updated_at=MIN('2026-05-20 23:59:59',datetime(placed_at,'+9 days'));

WITH generated AS (SELECT i.id, h2, h3, unit_price, 1+h5%quantity AS return_quantity, 1-discount_amount*1.0/subtotal AS paid_fraction, datetime(delivered_at,'+'||(600+h4%20000)||' minutes') AS requested_at
 FROM order_items i JOIN shipments s ON s.order_id=i.order_id JOIN orders o ON o.id=i.order_id JOIN hashes ON n=i.id+9300 WHERE h1%100<5+product_id%7)
INSERT INTO returns (order_item_id, reason, quantity, requested_at, refunded_at, refund_amount)
SELECT id, '["changed_mind","changed_mind","changed_mind","damaged","damaged","not_as_described","wrong_item","arrived_late"]' ->> (h2%8), return_quantity, requested_at, datetime(requested_at,'+'||(2000+h3%17000)||' minutes'), ROUND(return_quantity*unit_price*paid_fraction,2) FROM generated WHERE requested_at<'2026-05-21';
UPDATE returns SET refunded_at=NULL, refund_amount=NULL WHERE refunded_at>='2026-05-21';

INSERT INTO reviews (product_id, customer_id, rating, created_at)
SELECT product_id, customer_id, '[1,2,3,3,4,4,4,5,5,5,5,5]' ->> MIN(11,h7%10+product_id%4), datetime(delivered_at,'+'||(2+h8%15)||' days') AS created_at
FROM order_items i JOIN orders o ON o.id=i.order_id JOIN shipments s ON s.order_id=o.id JOIN hashes ON n=i.id+9300 WHERE h6%100<17 AND created_at<'2026-05-21';
DROP TABLE hashes;

CREATE VIEW monthly_sales AS SELECT date(placed_at,'start of month') AS month, COUNT(*) AS order_count, SUM(total_amount) AS revenue FROM orders WHERE status<>'cancelled' GROUP BY 1;
CREATE VIEW product_ratings AS SELECT p.id AS product_id, p.name, COUNT(*) AS review_count, AVG(r.rating) AS average_rating FROM products p JOIN reviews r ON r.product_id=p.id GROUP BY p.id;
