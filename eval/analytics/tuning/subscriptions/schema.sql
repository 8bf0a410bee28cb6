-- A SaaS billing system: accounts, per-seat subscriptions, invoices, payments and refunds.
-- snake_case names, declared keys, money in integer US cents (_cents), timestamps in Unix epoch seconds (UTC), booleans as 0/1.
CREATE TABLE employees (id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL, team TEXT NOT NULL, manager_id INTEGER REFERENCES employees(id), hired_at INTEGER NOT NULL);
CREATE TABLE accounts (id INTEGER PRIMARY KEY, name TEXT NOT NULL, country TEXT NOT NULL, industry TEXT, segment TEXT NOT NULL, acquisition_channel TEXT NOT NULL, employee_count INTEGER, sales_rep_id INTEGER REFERENCES employees(id), success_manager_id INTEGER REFERENCES employees(id), referred_by_account_id INTEGER REFERENCES accounts(id), billing_email TEXT, is_tax_exempt INTEGER NOT NULL, created_at INTEGER NOT NULL, updated_at INTEGER NOT NULL);
CREATE TABLE plans (id INTEGER PRIMARY KEY, name TEXT NOT NULL, monthly_seat_price_cents INTEGER NOT NULL, is_legacy INTEGER NOT NULL);
CREATE TABLE coupons (id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, percent_off INTEGER NOT NULL, expires_at INTEGER);
CREATE TABLE subscriptions (id INTEGER PRIMARY KEY, account_id INTEGER NOT NULL REFERENCES accounts(id), plan_id INTEGER NOT NULL REFERENCES plans(id), coupon_id INTEGER REFERENCES coupons(id), status TEXT NOT NULL, billing_interval TEXT NOT NULL, seats INTEGER NOT NULL, mrr_cents INTEGER NOT NULL, auto_renew INTEGER NOT NULL, trial_started_at INTEGER, activated_at INTEGER, current_period_ends_at INTEGER, cancelled_at INTEGER, cancellation_reason TEXT, updated_at INTEGER NOT NULL);
CREATE TABLE plan_changes (id INTEGER PRIMARY KEY, subscription_id INTEGER NOT NULL REFERENCES subscriptions(id), from_plan_id INTEGER NOT NULL REFERENCES plans(id), to_plan_id INTEGER NOT NULL REFERENCES plans(id), change_type TEXT NOT NULL, mrr_delta_cents INTEGER NOT NULL, changed_at INTEGER NOT NULL);
CREATE TABLE invoices (id INTEGER PRIMARY KEY, number TEXT NOT NULL UNIQUE, account_id INTEGER NOT NULL REFERENCES accounts(id), subscription_id INTEGER NOT NULL REFERENCES subscriptions(id), status TEXT NOT NULL, subtotal_cents INTEGER NOT NULL, discount_cents INTEGER NOT NULL, tax_cents INTEGER NOT NULL, total_cents INTEGER NOT NULL, issued_at INTEGER NOT NULL, due_at INTEGER NOT NULL, paid_at INTEGER);
CREATE TABLE invoice_lines (id INTEGER PRIMARY KEY, invoice_id INTEGER NOT NULL REFERENCES invoices(id), line_type TEXT NOT NULL, plan_id INTEGER REFERENCES plans(id), quantity INTEGER NOT NULL, unit_price_cents INTEGER NOT NULL);
CREATE TABLE payments (id INTEGER PRIMARY KEY, invoice_id INTEGER NOT NULL REFERENCES invoices(id), method TEXT NOT NULL, status TEXT NOT NULL, amount_cents INTEGER NOT NULL, fee_cents INTEGER NOT NULL, failure_reason TEXT, created_at INTEGER NOT NULL);
CREATE TABLE refunds (id INTEGER PRIMARY KEY, payment_id INTEGER NOT NULL REFERENCES payments(id), amount_cents INTEGER NOT NULL, reason TEXT NOT NULL, refunded_at INTEGER NOT NULL);
CREATE INDEX invoice_lines_invoice_id ON invoice_lines (invoice_id);
CREATE INDEX payments_invoice_id ON payments (invoice_id);

-- 1711929600 is 2024-04-01 00:00 UTC; 1791374400 is 2026-10-07 12:00 UTC, the upper bound for events.
CREATE TEMP TABLE hashes (n INTEGER PRIMARY KEY, a, b, c, d, e, f, g);
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<6000), q AS (SELECT n, n*n+13*n+577 AS x FROM s)
INSERT INTO hashes SELECT n, x*2246822519%4294967296/65536, x*2654435761%4294967296/65536, x*1597334677%4294967296/65536, x*3266489917%4294967296/65536, x*3812015801%4294967296/65536, x*668265263%4294967296/65536, x*374761393%4294967296/65536 FROM q;

INSERT INTO employees VALUES (1,'Nadia','Ferrant','leadership',NULL,1646092800),(2,'Tomas','Elwick','sales',1,1659312000),(3,'Priya','Halden','customer_success',1,1667260800),(4,'Jonah','Merrow','sales',2,1677628800),(5,'Alex','Rennick','sales',2,1685577600),(6,'Mei','Castellan','sales',2,1693526400),(7,'Bruno','Adeyle','sales',2,1704153600),(8,'Sofia','Lindqvar','customer_success',3,1682899200),(9,'Alex','Rennick','customer_success',3,1698796800),(10,'Kofi','Brennick','customer_success',3,1706745600),(11,'Wren','Ostrava','sales',2,1788220800);
INSERT INTO plans VALUES (1,'Starter',1200,0),(2,'Team',2500,0),(3,'Business',4500,0),(4,'Scale',8000,0),(5,'Classic',900,1);
INSERT INTO coupons VALUES (1,'WELCOME10',10,NULL),(2,'PARTNER15',15,NULL),(3,'STARTUP30',30,1798761600),(4,'SWITCH20',20,1803859200),(5,'WINBACK25',25,1767225600),(6,'EDU50',50,NULL);
INSERT INTO accounts SELECT n,
 ('["Alder","Brio","Cobble","Drift","Ember","Fenn","Glint","Haze","Indle","Jolt","Kelp","Lumo","Moss","Nimb","Orla","Plume","Quill","Rook","Sable","Tarn","Umber","Vesp","Wisp"]'->>(n%23))||('["wick","vane","lark","mere","dell"]'->>(n%5))||' '||('["Labs","Group","Studio","Systems","Partners","Works"]'->>(n%6)),
 '["United States","United States","United States","United States","United Kingdom","United Kingdom","Germany","Canada","France","Australia","Netherlands"]'->>(a%11),
 iif(b%17=0,NULL,'["Software","Retail","Healthcare","Finance","Education","Media","Logistics"]'->>min(b%7,b/7%10)), iif(c%10=0,'enterprise',iif(c%10<4,'mid_market','smb')),
 '["organic","paid_search","organic","referral","outbound","partner","paid_search","organic","events"]'->>(d%9), iif(e%12=0,NULL,iif(c%10=0,800+e%5000,iif(c%10<4,100+e%600,3+e%90))),
 iif(c%10<6,4+min(f%4,f/4%6),NULL), iif(c%10<4 AND g%9>0,8+g/9%3,NULL), iif(d%9=3 AND n>8,1+e%8*(f%(n/8))/3,NULL), iif(g%21=0,NULL,'billing'||n||'@example.com'), f%11=0,
 1711929600+(918-(560-n)*(1680+560-n)/1364)*86400+(6+a/11%9+g%8)*3600+b%3600, 1791331200+e%40000 FROM hashes WHERE n<=560;
UPDATE accounts SET name=(SELECT name FROM accounts WHERE id=141) WHERE id=333;

CREATE TEMP TABLE subscription_seed AS
WITH x AS (SELECT n-1000 AS id, t.id AS account_id, a,b,c,d,e,f,g, n>1560 OR a%5=0 AS is_direct, created_at+600+b%7200+iif(n>1560,(60+b%200)*86400,0) AS start_time,
 iif(segment='enterprise',3+c%2,iif(segment='mid_market',2+c%2,iif(t.id<120 AND c%4=0,5,1+c%5/3))) AS first_plan,
 iif(segment='enterprise',40+d%149,iif(segment='mid_market',10+d%40,1+d%12)) AS seats
 FROM hashes JOIN accounts t ON t.id=iif(n<=1560,n-1000,(n-1560)*9) WHERE n BETWEEN 1001 AND 1610 AND g%14>0),
y AS (SELECT *, iif(is_direct,start_time,iif(e%100<24+account_id%3*4,NULL,start_time+(4+e/100%14)*86400)) AS activation_time FROM x WHERE start_time<1791374400),
z AS (SELECT *, iif(activation_time<1791374400,activation_time,NULL) AS activated_at, iif(f%100<iif(seats<10,58,33),activation_time+(25+f/100%480)*86400+d%30000,NULL) AS cancel_time, activation_time+(35+g/14%330)*86400 AS change_time FROM y),
w AS (SELECT *, iif(cancel_time<1791374400,cancel_time,NULL) AS cancelled_at, iif(b%9<2,1+min(b/9%4,b/36%5),NULL) AS coupon_id, iif(a/5%10<iif(seats>30,5,2),12,1) AS months FROM z)
SELECT *, iif(c/7%10<3 AND change_time<coalesce(cancelled_at,1791374400),CASE first_plan WHEN 5 THEN 1 WHEN 4 THEN 3 WHEN 1 THEN 2 ELSE first_plan+iif(c/70%4=0,-1,1) END,first_plan) AS plan_id, coalesce((SELECT percent_off FROM coupons WHERE id=coupon_id),0) AS discount FROM w;
INSERT INTO subscriptions SELECT s.id, account_id, plan_id, coupon_id,
 iif(cancelled_at,'cancelled',iif(activated_at,'active',iif(start_time>1791374400-18*86400,'trialing','trial_expired'))), iif(months=12,'annual','monthly'), seats,
 iif(activated_at,seats*monthly_seat_price_cents*(100-discount)/100,0), cancelled_at IS NULL AND d%8>0, iif(is_direct,NULL,start_time), activated_at, NULL, cancelled_at,
 iif(cancelled_at AND e%11>0,'["too_expensive","missing_features","switched_to_competitor","low_usage","went_out_of_business"]'->>min(g%5,g/5%7),NULL), 1791331200+a%40000 FROM subscription_seed s JOIN plans p ON p.id=plan_id;
INSERT INTO plan_changes SELECT NULL, s.id, first_plan, plan_id, iif(q.monthly_seat_price_cents>p.monthly_seat_price_cents,'upgrade','downgrade'), seats*(q.monthly_seat_price_cents-p.monthly_seat_price_cents)*(100-discount)/100, change_time
FROM subscription_seed s JOIN plans p ON p.id=first_plan JOIN plans q ON q.id=plan_id WHERE first_plan<>plan_id ORDER BY change_time;

CREATE TEMP TABLE invoice_seed AS
WITH x AS (SELECT s.id AS subscription_id, account_id, seats, months, discount, first_plan, plan_id, change_time, cancelled_at, n AS cycle, unixepoch(activated_at,'unixepoch',((n-1)*months)||' months') AS issued_at, unixepoch(activated_at,'unixepoch',(n*months)||' months') AS ends_at FROM subscription_seed s CROSS JOIN hashes ON n<=iif(months=12,3,31) WHERE activated_at)
SELECT row_number() OVER (ORDER BY issued_at,subscription_id) AS id, *, iif(issued_at<change_time,first_plan,plan_id) AS billed_plan_id FROM x WHERE issued_at<coalesce(cancelled_at,1791374400);
UPDATE subscriptions SET current_period_ends_at=x.ends_at FROM (SELECT subscription_id, max(ends_at) AS ends_at FROM invoice_seed GROUP BY 1) x WHERE x.subscription_id=subscriptions.id AND cancelled_at IS NULL;
INSERT INTO invoice_lines (invoice_id,line_type,plan_id,quantity,unit_price_cents)
SELECT s.id, 'subscription', p.id, seats, monthly_seat_price_cents*months FROM invoice_seed s JOIN plans p ON p.id=billed_plan_id
UNION ALL SELECT id, 'api_overage', NULL, 1+b%60, 150 FROM invoice_seed JOIN hashes ON n=id WHERE a%7=0 AND cycle>1
UNION ALL SELECT id, 'premium_support', NULL, months, 9900 FROM invoice_seed WHERE seats>20 AND subscription_id%3=0
UNION ALL SELECT id, 'onboarding', NULL, 1, 75000 FROM invoice_seed WHERE seats>25 AND cycle=1 ORDER BY 1;
INSERT INTO invoices SELECT id, 'INV-'||(10000+id), account_id, subscription_id,
 iif(c%53=0,'void',iif(d%43=0 AND issued_at<1778000000,'uncollectible',iif(d%43=0 OR paid_time>1791374400,'open','paid'))), subtotal, subtotal*discount/100, subtotal*(100-discount)*tax_rate/10000, 0, issued_at, issued_at+iif(seats>20,30,14)*86400, paid_time
FROM (SELECT s.*, c, d, (SELECT sum(quantity*unit_price_cents) FROM invoice_lines WHERE invoice_id=s.id) AS subtotal, iif(is_tax_exempt,0,iif(country='United States',7,iif(country IN ('Canada','Australia'),10,20))) AS tax_rate, issued_at+900+e%20000+86400*iif(seats>20,3+f%38,iif(g%7=0,2+f%20,0)) AS paid_time FROM invoice_seed s JOIN hashes ON n=s.id JOIN accounts t ON t.id=account_id);
UPDATE invoices SET total_cents=subtotal_cents-discount_cents+tax_cents, paid_at=iif(status='paid',paid_at,NULL);
WITH x AS (SELECT i.*, b, d, g, iif(seats>20,iif(i.account_id%3=0,'wire','ach'),iif(i.account_id%7=0,'ach','card')) AS method FROM invoices i JOIN subscriptions s ON s.id=subscription_id JOIN hashes ON n=i.id)
INSERT INTO payments (invoice_id,method,status,amount_cents,fee_cents,failure_reason,created_at)
SELECT id, method, 'succeeded', total_cents, CASE method WHEN 'card' THEN 30+total_cents*29/1000 WHEN 'ach' THEN min(500,total_cents*8/1000) ELSE 1500 END, NULL, paid_at FROM x WHERE status='paid'
UNION ALL SELECT id, method, 'failed', total_cents, 0, iif(method='card','["card_declined","insufficient_funds","expired_card","card_declined"]'->>(b%4),iif(b%3=0,'account_closed','insufficient_funds')), issued_at+300 FROM x WHERE status<>'void' AND issued_at<1791374000 AND (d%43=0 OR g%iif(method='card',7,28)=0) ORDER BY 7;
INSERT INTO refunds SELECT NULL, id, amount_cents/(1+b%3), '["billing_error","customer_request","service_outage","duplicate_charge"]'->>min(c%4,c/4%5), created_at+(1+e%20)*86400 FROM payments JOIN hashes ON n=id WHERE status='succeeded' AND a%31=0 AND created_at+(1+e%20)*86400<1791374400 ORDER BY 5;

CREATE VIEW open_invoices AS SELECT i.id AS invoice_id, i.number, i.account_id, a.name AS account_name, i.total_cents, i.issued_at, i.due_at FROM invoices i JOIN accounts a ON a.id=i.account_id WHERE i.status='open';
DROP TABLE invoice_seed;
DROP TABLE subscription_seed;
DROP TABLE hashes;
