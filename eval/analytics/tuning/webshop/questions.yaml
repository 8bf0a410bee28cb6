# Model-labelled.
today: 2026-05-20
questions:
- kind: plain
  question: newsletter subscriber count
  sql: SELECT COUNT(*) FROM customers WHERE is_newsletter_subscriber=1
- kind: plain
  question: what's out of stock
  sql: SELECT name FROM products WHERE stock_quantity=0
  alternatives:
  - SELECT name FROM products WHERE stock_quantity=0 AND is_active=1
  - SELECT sku FROM products WHERE stock_quantity=0
  - SELECT sku FROM products WHERE stock_quantity=0 AND is_active=1
- kind: plain
  question: status of WS-102950
  sql: SELECT status FROM orders WHERE order_number='WS-102950'
- kind: plain
  question: how many custmers have no phone number on file
  sql: SELECT COUNT(*) FROM customers WHERE phone IS NULL
- kind: plain
  question: Show me the Brimvale products we list at over 50.
  sql: SELECT name FROM products WHERE brand='Brimvale' AND list_price>50
  alternatives:
  - SELECT name FROM products WHERE brand='Brimvale' AND list_price>50 AND is_active=1
  - SELECT sku FROM products WHERE brand='Brimvale' AND list_price>50
  - SELECT sku FROM products WHERE brand='Brimvale' AND list_price>50 AND is_active=1
- kind: plain
  question: number of gift orders placed through the app
  sql: SELECT COUNT(*) FROM orders o WHERE is_gift=1 AND channel='mobile_app' AND o.status<>'cancelled'
  alternatives:
  - SELECT COUNT(*) FROM orders o WHERE is_gift=1 AND channel='mobile_app'
- kind: plain
  question: active skus below their reorder point
  sql: SELECT sku FROM products WHERE is_active=1 AND stock_quantity<reorder_level
  alternatives:
  - SELECT sku FROM products WHERE is_active=1 AND stock_quantity<=reorder_level
  - SELECT name FROM products WHERE is_active=1 AND stock_quantity<reorder_level
  - SELECT name FROM products WHERE is_active=1 AND stock_quantity<=reorder_level
- kind: period
  question: sales ytd
  sql: SELECT SUM(o.total_amount) FROM orders o WHERE o.placed_at>='2026-01-01' AND o.status<>'cancelled'
  alternatives:
  - SELECT SUM(o.total_amount) FROM orders o WHERE o.placed_at>='2026-01-01'
  - SELECT SUM(o.subtotal-o.discount_amount) FROM orders o WHERE o.placed_at>='2026-01-01' AND o.status<>'cancelled'
  - SELECT SUM(o.subtotal-o.discount_amount) FROM orders o WHERE o.placed_at>='2026-01-01'
  - SELECT SUM(o.subtotal) FROM orders o WHERE o.placed_at>='2026-01-01' AND o.status<>'cancelled'
  - SELECT SUM(o.subtotal) FROM orders o WHERE o.placed_at>='2026-01-01'
- kind: period
  question: how many orders came in last week
  sql: SELECT COUNT(*) FROM orders o WHERE placed_at>='2026-05-11' AND placed_at<'2026-05-18' AND o.status<>'cancelled'
  alternatives:
  - SELECT COUNT(*) FROM orders o WHERE placed_at>='2026-05-11' AND placed_at<'2026-05-18'
- kind: period
  question: new signups past 30 days
  sql: SELECT COUNT(*) FROM customers WHERE registered_at>='2026-04-20'
  alternatives:
  - SELECT COUNT(*) FROM customers WHERE registered_at>='2026-04-21'
  - SELECT COUNT(*) FROM customers WHERE registered_at>='2026-04-20' AND registered_at<'2026-05-20'
- kind: period
  question: How much did we refund in Q1?
  sql: SELECT SUM(refund_amount) FROM returns WHERE refunded_at>='2026-01-01' AND refunded_at<'2026-04-01'
  alternatives:
  - SELECT SUM(refund_amount) FROM returns WHERE requested_at>='2026-01-01' AND requested_at<'2026-04-01'
- kind: period
  question: revenue nov 28 to dec 1 2025
  sql: SELECT SUM(o.total_amount) FROM orders o WHERE placed_at>='2025-11-28' AND placed_at<'2025-12-02' AND o.status<>'cancelled'
  alternatives:
  - SELECT SUM(o.total_amount) FROM orders o WHERE placed_at>='2025-11-28' AND placed_at<'2025-12-02'
  - SELECT SUM(o.subtotal-o.discount_amount) FROM orders o WHERE placed_at>='2025-11-28' AND placed_at<'2025-12-02' AND o.status<>'cancelled'
  - SELECT SUM(o.subtotal-o.discount_amount) FROM orders o WHERE placed_at>='2025-11-28' AND placed_at<'2025-12-02'
  - SELECT SUM(o.subtotal) FROM orders o WHERE placed_at>='2025-11-28' AND placed_at<'2025-12-02' AND o.status<>'cancelled'
  - SELECT SUM(o.subtotal) FROM orders o WHERE placed_at>='2025-11-28' AND placed_at<'2025-12-02'
- kind: period
  question: discounts given away in the second half of last year
  sql: SELECT SUM(discount_amount) FROM orders o WHERE placed_at>='2025-07-01' AND placed_at<'2026-01-01' AND o.status<>'cancelled'
  alternatives:
  - SELECT SUM(discount_amount) FROM orders o WHERE placed_at>='2025-07-01' AND placed_at<'2026-01-01'
- kind: period
  question: failed paymnets since march
  sql: SELECT COUNT(*) FROM payments WHERE status='failed' AND processed_at>='2026-03-01'
  alternatives:
  - SELECT id FROM payments WHERE status='failed' AND processed_at>='2026-03-01'
- kind: grain
  question: monthly revenue 2025
  sql: SELECT date(o.placed_at,'start of month'), SUM(o.total_amount) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  alternatives:
  - SELECT date(o.placed_at,'start of month'), SUM(o.total_amount) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' GROUP BY 1
  - SELECT date(o.placed_at,'start of month'), SUM(o.subtotal-o.discount_amount) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  - SELECT date(o.placed_at,'start of month'), SUM(o.subtotal-o.discount_amount) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' GROUP BY 1
  - SELECT date(o.placed_at,'start of month'), SUM(o.subtotal) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  - SELECT date(o.placed_at,'start of month'), SUM(o.subtotal) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' GROUP BY 1
- kind: grain
  question: order count by day of the week
  sql: SELECT CASE strftime('%w',placed_at) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' ELSE 'Saturday' END, COUNT(*) FROM orders o WHERE o.status<>'cancelled' GROUP BY 1
  alternatives:
  - SELECT CASE strftime('%w',placed_at) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' ELSE 'Saturday' END, COUNT(*) FROM orders o GROUP BY 1
  - SELECT CAST(strftime('%w',placed_at) AS INTEGER), COUNT(*) FROM orders o WHERE o.status<>'cancelled' GROUP BY 1
  - SELECT CAST(strftime('%w',placed_at) AS INTEGER), COUNT(*) FROM orders o GROUP BY 1
- kind: grain
  question: what time of day do people buy? orders per hour
  sql: SELECT CAST(strftime('%H',placed_at) AS INTEGER), COUNT(*) FROM orders o WHERE o.status<>'cancelled' GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%H',placed_at) AS INTEGER), COUNT(*) FROM orders o GROUP BY 1
- kind: grain
  question: registrations each quarter
  sql: SELECT printf('%s-%02d-01',strftime('%Y',registered_at),(strftime('%m',registered_at)-1)/3*3+1), COUNT(*) FROM customers GROUP BY 1
- kind: grain
  question: parcels shipped per day this month
  sql: SELECT date(shipped_at), COUNT(*) FROM shipments WHERE shipped_at>='2026-05-01' GROUP BY 1
  alternatives:
  - WITH RECURSIVE days(day) AS (SELECT '2026-05-01' UNION ALL SELECT date(day,'+1 day') FROM days WHERE day<'2026-05-20') SELECT day, COUNT(s.id) FROM days LEFT JOIN shipments s ON date(s.shipped_at)=day GROUP BY 1
- kind: breakdown
  question: orders and revenue by channel
  sql: SELECT channel, COUNT(*), SUM(o.total_amount) FROM orders o WHERE o.status<>'cancelled' GROUP BY 1
  alternatives:
  - SELECT channel, COUNT(*), SUM(o.total_amount) FROM orders o GROUP BY 1
  - SELECT channel, COUNT(*), SUM(o.subtotal-o.discount_amount) FROM orders o WHERE o.status<>'cancelled' GROUP BY 1
  - SELECT channel, COUNT(*), SUM(o.subtotal-o.discount_amount) FROM orders o GROUP BY 1
  - SELECT channel, COUNT(*), SUM(o.subtotal) FROM orders o WHERE o.status<>'cancelled' GROUP BY 1
  - SELECT channel, COUNT(*), SUM(o.subtotal) FROM orders o GROUP BY 1
- kind: breakdown
  question: sales by ship-to country this year
  sql: SELECT a.country, SUM(o.total_amount) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  alternatives:
  - SELECT a.country, SUM(o.total_amount) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE placed_at>='2026-01-01' GROUP BY 1
  - SELECT a.country, SUM(o.subtotal-o.discount_amount) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  - SELECT a.country, SUM(o.subtotal-o.discount_amount) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE placed_at>='2026-01-01' GROUP BY 1
  - SELECT a.country, SUM(o.subtotal) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  - SELECT a.country, SUM(o.subtotal) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE placed_at>='2026-01-01' GROUP BY 1
- kind: breakdown
  question: why are people sending stuff back
  sql: SELECT reason, COUNT(*) FROM returns GROUP BY 1
  alternatives:
  - SELECT reason, SUM(quantity) FROM returns GROUP BY 1
- kind: breakdown
  question: units sold per brand, split by channel
  sql: SELECT p.brand, o.channel, SUM(i.quantity) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id WHERE o.status<>'cancelled' GROUP BY 1,2
  alternatives:
  - SELECT p.brand, o.channel, SUM(i.quantity) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id GROUP BY 1,2
- kind: breakdown
  question: avg star rating by catagory
  sql: SELECT c.name, AVG(r.rating) FROM reviews r JOIN products p ON p.id=r.product_id JOIN categories c ON c.id=p.category_id GROUP BY c.id
- kind: computed
  question: aov last month
  sql: SELECT AVG(o.total_amount) FROM orders o WHERE placed_at>='2026-04-01' AND placed_at<'2026-05-01' AND o.status<>'cancelled'
  alternatives:
  - SELECT AVG(o.total_amount) FROM orders o WHERE placed_at>='2026-04-01' AND placed_at<'2026-05-01'
  - SELECT AVG(o.subtotal-o.discount_amount) FROM orders o WHERE placed_at>='2026-04-01' AND placed_at<'2026-05-01' AND o.status<>'cancelled'
  - SELECT AVG(o.subtotal-o.discount_amount) FROM orders o WHERE placed_at>='2026-04-01' AND placed_at<'2026-05-01'
  - SELECT AVG(o.subtotal) FROM orders o WHERE placed_at>='2026-04-01' AND placed_at<'2026-05-01' AND o.status<>'cancelled'
  - SELECT AVG(o.subtotal) FROM orders o WHERE placed_at>='2026-04-01' AND placed_at<'2026-05-01'
- kind: computed
  question: What is our inventory worth at cost?
  sql: SELECT SUM(stock_quantity*cost_price) FROM products
  alternatives:
  - SELECT SUM(stock_quantity*cost_price) FROM products WHERE is_active=1
- kind: computed
  question: gross profit by brand for 2025
  sql: SELECT p.brand, SUM(i.quantity*i.unit_price-i.quantity*p.cost_price) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  alternatives:
  - SELECT p.brand, SUM(i.quantity*i.unit_price-i.quantity*p.cost_price) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' GROUP BY 1
  - SELECT p.brand, SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)-i.quantity*p.cost_price) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  - SELECT p.brand, SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)-i.quantity*p.cost_price) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' GROUP BY 1
- kind: computed
  question: median order value
  sql: WITH ranked AS (SELECT o.total_amount AS amount, ROW_NUMBER() OVER (ORDER BY o.total_amount) AS row_index, COUNT(*) OVER () AS row_count FROM orders o WHERE o.status<>'cancelled') SELECT AVG(amount) FROM ranked WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
  alternatives:
  - WITH ranked AS (SELECT o.total_amount AS amount, ROW_NUMBER() OVER (ORDER BY o.total_amount) AS row_index, COUNT(*) OVER () AS row_count FROM orders o) SELECT AVG(amount) FROM ranked WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
  - WITH ranked AS (SELECT o.subtotal-o.discount_amount AS amount, ROW_NUMBER() OVER (ORDER BY o.subtotal-o.discount_amount) AS row_index, COUNT(*) OVER () AS row_count FROM orders o WHERE o.status<>'cancelled') SELECT AVG(amount) FROM ranked WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
  - WITH ranked AS (SELECT o.subtotal-o.discount_amount AS amount, ROW_NUMBER() OVER (ORDER BY o.subtotal-o.discount_amount) AS row_index, COUNT(*) OVER () AS row_count FROM orders o) SELECT AVG(amount) FROM ranked WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
  - WITH ranked AS (SELECT o.subtotal AS amount, ROW_NUMBER() OVER (ORDER BY o.subtotal) AS row_index, COUNT(*) OVER () AS row_count FROM orders o WHERE o.status<>'cancelled') SELECT AVG(amount) FROM ranked WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
  - WITH ranked AS (SELECT o.subtotal AS amount, ROW_NUMBER() OVER (ORDER BY o.subtotal) AS row_index, COUNT(*) OVER () AS row_count FROM orders o) SELECT AVG(amount) FROM ranked WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
- kind: computed
  question: how many units are in an order on average
  sql: SELECT SUM(i.quantity)*1.0/COUNT(DISTINCT o.id) FROM order_items i JOIN orders o ON o.id=i.order_id WHERE o.status<>'cancelled'
  alternatives:
  - SELECT SUM(i.quantity)*1.0/COUNT(DISTINCT o.id) FROM order_items i JOIN orders o ON o.id=i.order_id
- kind: duration
  question: avg days in transit per carrier
  sql: SELECT carrier, AVG(julianday(delivered_at)-julianday(shipped_at)) FROM shipments GROUP BY 1
  alternatives:
  - SELECT carrier, AVG(julianday(date(delivered_at))-julianday(date(shipped_at))) FROM shipments GROUP BY 1
  - SELECT carrier, AVG(CAST(julianday(delivered_at)-julianday(shipped_at) AS INTEGER)) FROM shipments GROUP BY 1
- kind: duration
  question: How many hours does it take us on average to ship an order after it's placed?
  sql: SELECT AVG((julianday(s.shipped_at)-julianday(o.placed_at))*24) FROM shipments s JOIN orders o ON o.id=s.order_id
- kind: duration
  question: how many deliveries arrived later than promised this year
  sql: SELECT COUNT(*) FROM shipments WHERE date(delivered_at)>promised_on AND delivered_at>='2026-01-01'
  alternatives:
  - SELECT COUNT(*) FROM shipments WHERE date(delivered_at)>promised_on AND shipped_at>='2026-01-01'
  - SELECT COUNT(*) FROM shipments WHERE date(delivered_at)>promised_on AND promised_on>='2026-01-01'
- kind: duration
  question: how many returns took more than 10 days to refund
  sql: SELECT COUNT(*) FROM returns WHERE julianday(refunded_at)-julianday(requested_at)>10
  alternatives:
  - SELECT COUNT(*) FROM returns WHERE julianday(date(refunded_at))-julianday(date(requested_at))>10
  - SELECT COUNT(*) FROM returns WHERE CAST(julianday(refunded_at)-julianday(requested_at) AS INTEGER)>10
- kind: ratio
  question: cancelation rate by channel
  percent: true
  sql: SELECT channel, 100.0*SUM(status='cancelled')/COUNT(*) FROM orders GROUP BY 1
- kind: ratio
  question: what % of orders used a promo code
  percent: true
  sql: SELECT 100.0*COUNT(coupon_id)/COUNT(*) FROM orders o WHERE o.status<>'cancelled'
  alternatives:
  - SELECT 100.0*COUNT(coupon_id)/COUNT(*) FROM orders o
- kind: ratio
  question: of the customers who've bought, what share ordered more than once
  percent: true
  sql: SELECT 100.0*SUM(order_count>1)/COUNT(*) FROM (SELECT COUNT(*) AS order_count FROM orders o WHERE o.status<>'cancelled' GROUP BY customer_id)
  alternatives:
  - SELECT 100.0*SUM(order_count>1)/COUNT(*) FROM (SELECT COUNT(*) AS order_count FROM orders o GROUP BY customer_id)
- kind: ratio
  question: marketplace share of revenue 2025
  percent: true
  sql: SELECT 100.0*SUM(CASE WHEN channel='marketplace' THEN o.total_amount END)/SUM(o.total_amount) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' AND o.status<>'cancelled'
  alternatives:
  - SELECT 100.0*SUM(CASE WHEN channel='marketplace' THEN o.total_amount END)/SUM(o.total_amount) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01'
  - SELECT 100.0*SUM(CASE WHEN channel='marketplace' THEN o.subtotal-o.discount_amount END)/SUM(o.subtotal-o.discount_amount) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' AND o.status<>'cancelled'
  - SELECT 100.0*SUM(CASE WHEN channel='marketplace' THEN o.subtotal-o.discount_amount END)/SUM(o.subtotal-o.discount_amount) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01'
  - SELECT 100.0*SUM(CASE WHEN channel='marketplace' THEN o.subtotal END)/SUM(o.subtotal) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' AND o.status<>'cancelled'
  - SELECT 100.0*SUM(CASE WHEN channel='marketplace' THEN o.subtotal END)/SUM(o.subtotal) FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01'
- kind: ranking
  question: top 10 customers by lifetime spend
  ordered: true
  sql: SELECT c.first_name, c.last_name, SUM(o.total_amount) FROM orders o JOIN customers c ON c.id=o.customer_id WHERE o.status<>'cancelled' GROUP BY c.id ORDER BY 3 DESC LIMIT 10
  alternatives:
  - SELECT c.first_name, c.last_name, SUM(o.total_amount) FROM orders o JOIN customers c ON c.id=o.customer_id GROUP BY c.id ORDER BY 3 DESC LIMIT 10
  - SELECT c.first_name, c.last_name, SUM(o.subtotal-o.discount_amount) FROM orders o JOIN customers c ON c.id=o.customer_id WHERE o.status<>'cancelled' GROUP BY c.id ORDER BY 3 DESC LIMIT 10
  - SELECT c.first_name, c.last_name, SUM(o.subtotal-o.discount_amount) FROM orders o JOIN customers c ON c.id=o.customer_id GROUP BY c.id ORDER BY 3 DESC LIMIT 10
- kind: ranking
  question: 5 bestsellers by units last year
  ordered: true
  sql: SELECT p.name, SUM(i.quantity) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' AND o.status<>'cancelled' GROUP BY p.id ORDER BY 2 DESC LIMIT 5
  alternatives:
  - SELECT p.name, SUM(i.quantity) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' GROUP BY p.id ORDER BY 2 DESC LIMIT 5
- kind: ranking
  question: 3 worst rated products with at least 10 reviews
  ordered: true
  sql: SELECT p.name, AVG(r.rating) FROM reviews r JOIN products p ON p.id=r.product_id GROUP BY p.id HAVING COUNT(*)>=10 ORDER BY 2 LIMIT 3
- kind: ranking
  question: highest grossing product in each category
  sql: SELECT category, product, revenue FROM (SELECT c.name AS category, p.name AS product, SUM(i.quantity*i.unit_price) AS revenue, RANK() OVER (PARTITION BY c.id ORDER BY SUM(i.quantity*i.unit_price) DESC) AS revenue_rank FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE o.status<>'cancelled' GROUP BY p.id) WHERE revenue_rank=1
  alternatives:
  - SELECT category, product, revenue FROM (SELECT c.name AS category, p.name AS product, SUM(i.quantity*i.unit_price) AS revenue, RANK() OVER (PARTITION BY c.id ORDER BY SUM(i.quantity*i.unit_price) DESC) AS revenue_rank FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id GROUP BY p.id) WHERE revenue_rank=1
  - SELECT category, product, revenue FROM (SELECT c.name AS category, p.name AS product, SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)) AS revenue, RANK() OVER (PARTITION BY c.id ORDER BY SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)) DESC) AS revenue_rank FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE o.status<>'cancelled' GROUP BY p.id) WHERE revenue_rank=1
  - SELECT category, product, revenue FROM (SELECT c.name AS category, p.name AS product, SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)) AS revenue, RANK() OVER (PARTITION BY c.id ORDER BY SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)) DESC) AS revenue_rank FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id GROUP BY p.id) WHERE revenue_rank=1
- kind: ranking
  question: who has referred the most new customers
  sql: SELECT r.first_name, r.last_name, COUNT(*) FROM customers c JOIN customers r ON r.id=c.referred_by_id GROUP BY r.id ORDER BY 3 DESC LIMIT 1
- kind: window
  question: mom revenue growth % this year
  percent: true
  sql: WITH monthly AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.total_amount) AS revenue FROM orders o WHERE placed_at>='2025-12-01' AND o.status<>'cancelled' GROUP BY 1) SELECT * FROM (SELECT month, 100.0*(revenue-LAG(revenue) OVER (ORDER BY month))/LAG(revenue) OVER (ORDER BY month) FROM monthly) WHERE month>='2026-01-01'
  alternatives:
  - WITH monthly AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.total_amount) AS revenue FROM orders o WHERE placed_at>='2025-12-01' GROUP BY 1) SELECT * FROM (SELECT month, 100.0*(revenue-LAG(revenue) OVER (ORDER BY month))/LAG(revenue) OVER (ORDER BY month) FROM monthly) WHERE month>='2026-01-01'
  - WITH monthly AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.total_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1) SELECT * FROM (SELECT month, 100.0*(revenue-LAG(revenue) OVER (ORDER BY month))/LAG(revenue) OVER (ORDER BY month) FROM monthly) WHERE month>='2026-01-01'
  - WITH monthly AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.total_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' GROUP BY 1) SELECT * FROM (SELECT month, 100.0*(revenue-LAG(revenue) OVER (ORDER BY month))/LAG(revenue) OVER (ORDER BY month) FROM monthly) WHERE month>='2026-01-01'
  - WITH monthly AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.subtotal-o.discount_amount) AS revenue FROM orders o WHERE placed_at>='2025-12-01' AND o.status<>'cancelled' GROUP BY 1) SELECT * FROM (SELECT month, 100.0*(revenue-LAG(revenue) OVER (ORDER BY month))/LAG(revenue) OVER (ORDER BY month) FROM monthly) WHERE month>='2026-01-01'
  - WITH monthly AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.subtotal-o.discount_amount) AS revenue FROM orders o WHERE placed_at>='2025-12-01' GROUP BY 1) SELECT * FROM (SELECT month, 100.0*(revenue-LAG(revenue) OVER (ORDER BY month))/LAG(revenue) OVER (ORDER BY month) FROM monthly) WHERE month>='2026-01-01'
  - WITH monthly AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.subtotal-o.discount_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1) SELECT * FROM (SELECT month, 100.0*(revenue-LAG(revenue) OVER (ORDER BY month))/LAG(revenue) OVER (ORDER BY month) FROM monthly) WHERE month>='2026-01-01'
  - WITH monthly AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.subtotal-o.discount_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' GROUP BY 1) SELECT * FROM (SELECT month, 100.0*(revenue-LAG(revenue) OVER (ORDER BY month))/LAG(revenue) OVER (ORDER BY month) FROM monthly) WHERE month>='2026-01-01'
- kind: window
  question: cumulative sales by month, 2026
  sql: SELECT date(o.placed_at,'start of month'), SUM(SUM(o.total_amount)) OVER (ORDER BY date(o.placed_at,'start of month')) FROM orders o WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  alternatives:
  - SELECT date(o.placed_at,'start of month'), SUM(SUM(o.total_amount)) OVER (ORDER BY date(o.placed_at,'start of month')) FROM orders o WHERE placed_at>='2026-01-01' GROUP BY 1
  - SELECT date(o.placed_at,'start of month'), SUM(SUM(o.subtotal-o.discount_amount)) OVER (ORDER BY date(o.placed_at,'start of month')) FROM orders o WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  - SELECT date(o.placed_at,'start of month'), SUM(SUM(o.subtotal-o.discount_amount)) OVER (ORDER BY date(o.placed_at,'start of month')) FROM orders o WHERE placed_at>='2026-01-01' GROUP BY 1
  - SELECT date(o.placed_at,'start of month'), SUM(SUM(o.subtotal)) OVER (ORDER BY date(o.placed_at,'start of month')) FROM orders o WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1
  - SELECT date(o.placed_at,'start of month'), SUM(SUM(o.subtotal)) OVER (ORDER BY date(o.placed_at,'start of month')) FROM orders o WHERE placed_at>='2026-01-01' GROUP BY 1
- kind: window
  question: orders in april vs april last year
  sql: SELECT SUM(placed_at LIKE '2026-04%'), SUM(placed_at LIKE '2025-04%') FROM orders o WHERE o.status<>'cancelled'
  alternatives:
  - SELECT SUM(placed_at LIKE '2026-04%'), SUM(placed_at LIKE '2025-04%') FROM orders o
  - SELECT date(o.placed_at,'start of month'), COUNT(*) FROM orders o WHERE date(o.placed_at,'start of month') IN ('2025-04-01','2026-04-01') AND o.status<>'cancelled' GROUP BY 1
  - SELECT date(o.placed_at,'start of month'), COUNT(*) FROM orders o WHERE date(o.placed_at,'start of month') IN ('2025-04-01','2026-04-01') GROUP BY 1
  - SELECT date(placed_at,'start of year'), COUNT(*) FROM orders o WHERE date(o.placed_at,'start of month') IN ('2025-04-01','2026-04-01') AND o.status<>'cancelled' GROUP BY 1
  - SELECT date(placed_at,'start of year'), COUNT(*) FROM orders o WHERE date(o.placed_at,'start of month') IN ('2025-04-01','2026-04-01') GROUP BY 1
- kind: absence
  question: products that have never sold
  sql: SELECT name FROM products WHERE id NOT IN (SELECT product_id FROM order_items)
  alternatives:
  - SELECT sku FROM products WHERE id NOT IN (SELECT product_id FROM order_items)
- kind: absence
  question: How many customers ordered in 2025 but haven't come back in 2026?
  sql: SELECT COUNT(*) FROM (SELECT customer_id FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' AND o.status<>'cancelled' EXCEPT SELECT customer_id FROM orders o WHERE placed_at>='2026-01-01' AND o.status<>'cancelled')
  alternatives:
  - SELECT COUNT(*) FROM (SELECT customer_id FROM orders o WHERE o.placed_at>='2025-01-01' AND o.placed_at<'2026-01-01' EXCEPT SELECT customer_id FROM orders o WHERE placed_at>='2026-01-01')
- kind: structure
  question: revenue rolled up to top level category
  sql: SELECT parent.name, SUM(i.quantity*i.unit_price) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id JOIN categories parent ON parent.id=c.parent_id WHERE o.status<>'cancelled' GROUP BY parent.id
  alternatives:
  - SELECT parent.name, SUM(i.quantity*i.unit_price) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id JOIN categories parent ON parent.id=c.parent_id GROUP BY parent.id
  - SELECT parent.name, SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id JOIN categories parent ON parent.id=c.parent_id WHERE o.status<>'cancelled' GROUP BY parent.id
  - SELECT parent.name, SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id JOIN categories parent ON parent.id=c.parent_id GROUP BY parent.id
- kind: structure
  question: 'order counts by order total: under 50, 50-150, over 150'
  sql: SELECT COUNT(*) FROM orders o WHERE o.status<>'cancelled' GROUP BY CASE WHEN total_amount<50 THEN 1 WHEN total_amount<=150 THEN 2 ELSE 3 END
  alternatives:
  - SELECT COUNT(*) FROM orders o GROUP BY CASE WHEN total_amount<50 THEN 1 WHEN total_amount<=150 THEN 2 ELSE 3 END
  - SELECT SUM(total_amount<50), SUM(total_amount BETWEEN 50 AND 150), SUM(total_amount>150) FROM orders o WHERE o.status<>'cancelled'
  - SELECT SUM(total_amount<50), SUM(total_amount BETWEEN 50 AND 150), SUM(total_amount>150) FROM orders o
- kind: structure
  question: sales vs refunds per month this year
  sql: WITH sales AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.total_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1), refunds AS (SELECT date(refunded_at,'start of month') AS month, SUM(refund_amount) AS refunded FROM returns GROUP BY 1) SELECT month, revenue, refunded FROM sales LEFT JOIN refunds USING (month)
  alternatives:
  - WITH sales AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.total_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1), refunds AS (SELECT date(requested_at,'start of month') AS month, SUM(refund_amount) AS refunded FROM returns GROUP BY 1) SELECT month, revenue, refunded FROM sales LEFT JOIN refunds USING (month)
  - WITH sales AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.total_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' GROUP BY 1), refunds AS (SELECT date(refunded_at,'start of month') AS month, SUM(refund_amount) AS refunded FROM returns GROUP BY 1) SELECT month, revenue, refunded FROM sales LEFT JOIN refunds USING (month)
  - WITH sales AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.total_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' GROUP BY 1), refunds AS (SELECT date(requested_at,'start of month') AS month, SUM(refund_amount) AS refunded FROM returns GROUP BY 1) SELECT month, revenue, refunded FROM sales LEFT JOIN refunds USING (month)
  - WITH sales AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.subtotal-o.discount_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1), refunds AS (SELECT date(refunded_at,'start of month') AS month, SUM(refund_amount) AS refunded FROM returns GROUP BY 1) SELECT month, revenue, refunded FROM sales LEFT JOIN refunds USING (month)
  - WITH sales AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.subtotal-o.discount_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY 1), refunds AS (SELECT date(requested_at,'start of month') AS month, SUM(refund_amount) AS refunded FROM returns GROUP BY 1) SELECT month, revenue, refunded FROM sales LEFT JOIN refunds USING (month)
  - WITH sales AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.subtotal-o.discount_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' GROUP BY 1), refunds AS (SELECT date(refunded_at,'start of month') AS month, SUM(refund_amount) AS refunded FROM returns GROUP BY 1) SELECT month, revenue, refunded FROM sales LEFT JOIN refunds USING (month)
  - WITH sales AS (SELECT date(o.placed_at,'start of month') AS month, SUM(o.subtotal-o.discount_amount) AS revenue FROM orders o WHERE placed_at>='2026-01-01' GROUP BY 1), refunds AS (SELECT date(requested_at,'start of month') AS month, SUM(refund_amount) AS refunded FROM returns GROUP BY 1) SELECT month, revenue, refunded FROM sales LEFT JOIN refunds USING (month)
- kind: unanswerable
  question: cart abandonment rate last month
  unanswerable: true
- kind: unanswerable
  question: how much did we spend on paid search ads in q1
  unanswerable: true
- turns:
  - question: revenue by channel last quarter
    sql: SELECT channel, SUM(o.total_amount) FROM orders o WHERE placed_at>='2026-01-01' AND placed_at<'2026-04-01' AND o.status<>'cancelled' GROUP BY 1
    alternatives:
    - SELECT channel, SUM(o.total_amount) FROM orders o WHERE placed_at>='2026-01-01' AND placed_at<'2026-04-01' GROUP BY 1
    - SELECT channel, SUM(o.subtotal-o.discount_amount) FROM orders o WHERE placed_at>='2026-01-01' AND placed_at<'2026-04-01' AND o.status<>'cancelled' GROUP BY 1
    - SELECT channel, SUM(o.subtotal-o.discount_amount) FROM orders o WHERE placed_at>='2026-01-01' AND placed_at<'2026-04-01' GROUP BY 1
    - SELECT channel, SUM(o.subtotal) FROM orders o WHERE placed_at>='2026-01-01' AND placed_at<'2026-04-01' AND o.status<>'cancelled' GROUP BY 1
    - SELECT channel, SUM(o.subtotal) FROM orders o WHERE placed_at>='2026-01-01' AND placed_at<'2026-04-01' GROUP BY 1
  - question: same quarter a year earlier?
    sql: SELECT channel, SUM(o.total_amount) FROM orders o WHERE placed_at>='2025-01-01' AND placed_at<'2025-04-01' AND o.status<>'cancelled' GROUP BY 1
    alternatives:
    - SELECT channel, SUM(o.total_amount) FROM orders o WHERE placed_at>='2025-01-01' AND placed_at<'2025-04-01' GROUP BY 1
    - SELECT channel, SUM(o.subtotal-o.discount_amount) FROM orders o WHERE placed_at>='2025-01-01' AND placed_at<'2025-04-01' AND o.status<>'cancelled' GROUP BY 1
    - SELECT channel, SUM(o.subtotal-o.discount_amount) FROM orders o WHERE placed_at>='2025-01-01' AND placed_at<'2025-04-01' GROUP BY 1
    - SELECT channel, SUM(o.subtotal) FROM orders o WHERE placed_at>='2025-01-01' AND placed_at<'2025-04-01' AND o.status<>'cancelled' GROUP BY 1
    - SELECT channel, SUM(o.subtotal) FROM orders o WHERE placed_at>='2025-01-01' AND placed_at<'2025-04-01' GROUP BY 1
  - question: only orders shipped to germany
    sql: SELECT channel, SUM(o.total_amount) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE a.country='Germany' AND placed_at>='2025-01-01' AND placed_at<'2025-04-01' AND o.status<>'cancelled' GROUP BY 1
    alternatives:
    - SELECT channel, SUM(o.total_amount) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE a.country='Germany' AND placed_at>='2025-01-01' AND placed_at<'2025-04-01' GROUP BY 1
    - SELECT channel, SUM(o.subtotal-o.discount_amount) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE a.country='Germany' AND placed_at>='2025-01-01' AND placed_at<'2025-04-01' AND o.status<>'cancelled' GROUP BY 1
    - SELECT channel, SUM(o.subtotal-o.discount_amount) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE a.country='Germany' AND placed_at>='2025-01-01' AND placed_at<'2025-04-01' GROUP BY 1
    - SELECT channel, SUM(o.subtotal) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE a.country='Germany' AND placed_at>='2025-01-01' AND placed_at<'2025-04-01' AND o.status<>'cancelled' GROUP BY 1
    - SELECT channel, SUM(o.subtotal) FROM orders o JOIN addresses a ON a.id=o.shipping_address_id WHERE a.country='Germany' AND placed_at>='2025-01-01' AND placed_at<'2025-04-01' GROUP BY 1
- turns:
  - question: how many returns were requested in 2025
    sql: SELECT COUNT(*) FROM returns WHERE requested_at>='2025-01-01' AND requested_at<'2026-01-01'
  - question: just the damaged ones
    sql: SELECT COUNT(*) FROM returns WHERE requested_at>='2025-01-01' AND requested_at<'2026-01-01' AND reason='damaged'
  - question: break that down by brand
    sql: SELECT p.brand, COUNT(*) FROM returns r JOIN order_items i ON i.id=r.order_item_id JOIN products p ON p.id=i.product_id WHERE requested_at>='2025-01-01' AND requested_at<'2026-01-01' AND reason='damaged' GROUP BY 1
- turns:
  - question: units sold by category ytd
    sql: SELECT c.name, SUM(i.quantity) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY c.id
    alternatives:
    - SELECT c.name, SUM(i.quantity) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE placed_at>='2026-01-01' GROUP BY c.id
  - question: revenue instead
    sql: SELECT c.name, SUM(i.quantity*i.unit_price) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY c.id
    alternatives:
    - SELECT c.name, SUM(i.quantity*i.unit_price) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE placed_at>='2026-01-01' GROUP BY c.id
    - SELECT c.name, SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY c.id
    - SELECT c.name, SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE placed_at>='2026-01-01' GROUP BY c.id
  - question: top 3
    ordered: true
    sql: SELECT c.name, SUM(i.quantity*i.unit_price) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY c.id ORDER BY 2 DESC LIMIT 3
    alternatives:
    - SELECT c.name, SUM(i.quantity*i.unit_price) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE placed_at>='2026-01-01' GROUP BY c.id ORDER BY 2 DESC LIMIT 3
    - SELECT c.name, SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE placed_at>='2026-01-01' AND o.status<>'cancelled' GROUP BY c.id ORDER BY 2 DESC LIMIT 3
    - SELECT c.name, SUM(i.quantity*i.unit_price*(1-o.discount_amount*1.0/o.subtotal)) FROM order_items i JOIN orders o ON o.id=i.order_id JOIN products p ON p.id=i.product_id JOIN categories c ON c.id=p.category_id WHERE placed_at>='2026-01-01' GROUP BY c.id ORDER BY 2 DESC LIMIT 3
- turns:
  - question: what did we pay each carrier last year
    sql: SELECT carrier, SUM(shipping_cost) FROM shipments WHERE shipped_at>='2025-01-01' AND shipped_at<'2026-01-01' GROUP BY 1
  - question: and on average per parcel?
    sql: SELECT carrier, AVG(shipping_cost) FROM shipments WHERE shipped_at>='2025-01-01' AND shipped_at<'2026-01-01' GROUP BY 1
- turns:
  - question: how many orders used WELCOME10
    sql: SELECT COUNT(*) FROM orders o JOIN coupons c ON c.id=o.coupon_id WHERE c.code='WELCOME10' AND o.status<>'cancelled'
    alternatives:
    - SELECT COUNT(*) FROM orders o JOIN coupons c ON c.id=o.coupon_id WHERE c.code='WELCOME10'
  - question: what about VIP20
    sql: SELECT COUNT(*) FROM orders o JOIN coupons c ON c.id=o.coupon_id WHERE c.code='VIP20' AND o.status<>'cancelled'
    alternatives:
    - SELECT COUNT(*) FROM orders o JOIN coupons c ON c.id=o.coupon_id WHERE c.code='VIP20'
  - question: by year
    sql: SELECT date(placed_at,'start of year'), COUNT(*) FROM orders o JOIN coupons c ON c.id=o.coupon_id WHERE c.code='VIP20' AND o.status<>'cancelled' GROUP BY 1
    alternatives:
    - SELECT date(placed_at,'start of year'), COUNT(*) FROM orders o JOIN coupons c ON c.id=o.coupon_id WHERE c.code='VIP20' GROUP BY 1
