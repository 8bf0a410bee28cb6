# Model-labelled.
today: 2026-03-12
questions:
- kind: plain
  question: how many stores do we have
  sql: SELECT COUNT(*) FROM dim_store
- kind: plain
  question: list products in the dairy category
  sql: SELECT product_name FROM dim_product WHERE category='Dairy'
- kind: plain
  question: customers with no email count
  sql: SELECT COUNT(*) FROM dim_customer WHERE email IS NULL
- kind: plain
  question: list price of cheddar
  sql: SELECT list_price FROM dim_product WHERE product_name='Cheddar'
- kind: plain
  question: stores over 20000 sqft
  sql: SELECT store_name FROM dim_store WHERE floor_area_sqft>20000
- kind: plain
  question: how many open purchse orders
  sql: SELECT COUNT(*) FROM fact_purchase_order WHERE status='Open'
- kind: plain
  question: total on hand qty in the latest snapshot
  sql: SELECT SUM(on_hand_qty) FROM fact_inventory WHERE snapshot_date_key=20260228
- kind: period
  question: total sales last month
  sql: SELECT SUM(sales_amount) FROM fact_sales WHERE date_key BETWEEN 20260201 AND 20260228
- kind: period
  question: sales ytd
  sql: SELECT SUM(sales_amount) FROM fact_sales WHERE date_key>=20260101
- kind: period
  question: number of transactions in q3 2025
  sql: SELECT COUNT(DISTINCT transaction_id) FROM fact_sales WHERE date_key BETWEEN 20250701 AND 20250930
- kind: period
  question: units sold last week
  sql: SELECT SUM(quantity) FROM fact_sales WHERE date_key BETWEEN 20260302 AND 20260308
- kind: period
  question: waste cost in the last 30 days
  sql: SELECT SUM(waste_cost) FROM fact_waste WHERE date_key>=20260210
  alternatives:
  - SELECT SUM(waste_cost) FROM fact_waste WHERE date_key>=20260211
- kind: period
  question: how many customers signed up since june 2025
  sql: SELECT COUNT(*) FROM dim_customer WHERE signup_date>='2025-06-01'
- kind: period
  question: millgate sales between 15 dec and 31 dec 2025
  sql: SELECT SUM(sales_amount) FROM fact_sales JOIN dim_store USING (store_key) WHERE store_name='Millgate' AND date_key BETWEEN 20251215 AND 20251231
- kind: grain
  question: monthly sales 2025
  sql: SELECT date(full_date,'start of month'), SUM(sales_amount) FROM fact_sales JOIN dim_date USING (date_key) WHERE calendar_year=2025 GROUP BY 1
- kind: grain
  question: sales by day of week
  sql: SELECT day_name, SUM(sales_amount) FROM fact_sales JOIN dim_date USING (date_key) GROUP BY 1
  alternatives:
  - SELECT CAST(strftime('%w',full_date) AS INTEGER), SUM(sales_amount) FROM fact_sales JOIN dim_date USING (date_key) GROUP BY 1
- kind: grain
  question: transactions per hour of day
  sql: SELECT sale_hour, COUNT(DISTINCT transaction_id) FROM fact_sales GROUP BY 1
- kind: grain
  question: waste cost by quater
  sql: SELECT printf('%d-%02d-01',calendar_year,quarter_number*3-2), SUM(waste_cost) FROM fact_waste JOIN dim_date USING (date_key) GROUP BY 1
- kind: grain
  question: weekly quantity sold this year
  sql: SELECT date(full_date,'-6 days','weekday 1'), SUM(quantity) FROM fact_sales JOIN dim_date USING (date_key) WHERE calendar_year=2026 GROUP BY 1
- kind: breakdown
  question: sales by region
  sql: SELECT region, SUM(sales_amount) FROM fact_sales JOIN dim_store USING (store_key) GROUP BY 1
- kind: breakdown
  question: sales and quantity by category last year
  sql: SELECT category, SUM(sales_amount), SUM(quantity) FROM fact_sales JOIN dim_product USING (product_key) WHERE date_key BETWEEN 20250101 AND 20251231 GROUP BY 1
- kind: breakdown
  question: customers per loyalty tier
  sql: SELECT loyalty_tier, COUNT(*) FROM dim_customer GROUP BY 1
- kind: breakdown
  question: show sales by store format and department
  sql: SELECT store_format, department, SUM(sales_amount) FROM fact_sales JOIN dim_store USING (store_key) JOIN dim_product USING (product_key) GROUP BY 1,2
- kind: breakdown
  question: discount amount for each promotoin
  sql: SELECT promotion_name, SUM(discount_amount) FROM dim_promotion JOIN fact_sales USING (promotion_key) GROUP BY promotion_key
  alternatives:
  - SELECT promotion_name, IFNULL(SUM(discount_amount),0) FROM dim_promotion LEFT JOIN fact_sales USING (promotion_key) GROUP BY promotion_key
- kind: computed
  question: average sales per transaction
  sql: SELECT SUM(sales_amount)/COUNT(DISTINCT transaction_id) FROM fact_sales
- kind: computed
  question: gross profit by department
  sql: SELECT department, SUM(sales_amount-cost_amount) FROM fact_sales JOIN dim_product USING (product_key) GROUP BY 1
- kind: computed
  question: current inventory value at cost by store
  sql: SELECT store_name, SUM(on_hand_qty*unit_cost) FROM fact_inventory JOIN dim_store USING (store_key) JOIN dim_product USING (product_key) WHERE snapshot_date_key=20260228 GROUP BY store_key
- kind: computed
  question: kg of bananas sold in 2025
  sql: SELECT SUM(quantity*weight_grams)/1000.0 FROM fact_sales JOIN dim_product USING (product_key) WHERE product_name='Bananas' AND date_key BETWEEN 20250101 AND 20251231
- kind: computed
  question: median list price
  sql: SELECT AVG(list_price) FROM (SELECT list_price FROM dim_product ORDER BY 1 LIMIT 2 OFFSET 15)
- kind: duration
  question: avg days from order to delivery by supplier
  sql: SELECT supplier_name, AVG(julianday(delivered_date)-julianday(order_date)) FROM fact_purchase_order JOIN dim_supplier USING (supplier_key) GROUP BY supplier_key
- kind: duration
  question: how many purchase orders were delivered more than 2 days late
  sql: SELECT COUNT(*) FROM fact_purchase_order WHERE julianday(delivered_date)-julianday(expected_date)>2
- kind: duration
  question: average customer age
  sql: SELECT AVG((julianday('2026-03-12')-julianday(birth_date))/365.25) FROM dim_customer
  alternatives:
  - SELECT AVG((20260312-strftime('%Y%m%d',birth_date))/10000) FROM dim_customer
- kind: duration
  question: stores open for more than 10 years
  sql: SELECT store_name FROM dim_store WHERE open_date<'2016-03-12'
- kind: ratio
  question: what % of sales is private label
  percent: true
  sql: SELECT 100.0*SUM(IIF(private_label_flag='Y',sales_amount,0))/SUM(sales_amount) FROM fact_sales JOIN dim_product USING (product_key)
- kind: ratio
  question: gross margin % by category
  percent: true
  sql: SELECT category, 100.0*SUM(sales_amount-cost_amount)/SUM(sales_amount) FROM fact_sales JOIN dim_product USING (product_key) GROUP BY 1
- kind: ratio
  question: share of transactions paid in cash
  percent: true
  sql: SELECT 100.0*COUNT(DISTINCT IIF(payment_method='Cash',transaction_id,NULL))/COUNT(DISTINCT transaction_id) FROM fact_sales
- kind: ratio
  question: percent of purchase orders canceled
  percent: true
  sql: SELECT 100.0*AVG(status='Cancelled') FROM fact_purchase_order
- kind: ranking
  question: top 10 products by sales
  ordered: true
  sql: SELECT product_name, SUM(sales_amount) FROM fact_sales JOIN dim_product USING (product_key) GROUP BY product_key ORDER BY 2 DESC LIMIT 10
- kind: ranking
  question: which store had the lowest sales last quarter
  sql: SELECT store_name, SUM(sales_amount) FROM fact_sales JOIN dim_store USING (store_key) WHERE date_key BETWEEN 20251001 AND 20251231 GROUP BY store_key ORDER BY 2 LIMIT 1
- kind: ranking
  question: top 5 custmers by spend in 2025
  ordered: true
  sql: SELECT first_name, last_name, SUM(sales_amount) FROM fact_sales JOIN dim_customer USING (customer_key) WHERE date_key BETWEEN 20250101 AND 20251231 GROUP BY customer_key ORDER BY 3 DESC LIMIT 5
- kind: ranking
  question: top product by quantity sold in each department
  sql: SELECT department, product_name, units FROM (SELECT department, product_name, SUM(quantity) units, RANK() OVER (PARTITION BY department ORDER BY SUM(quantity) DESC) sales_rank FROM fact_sales JOIN dim_product USING (product_key) GROUP BY product_key) WHERE sales_rank=1
- kind: ranking
  question: 3 categories with the highest waste cost
  ordered: true
  sql: SELECT category, SUM(waste_cost) FROM fact_waste JOIN dim_product USING (product_key) GROUP BY 1 ORDER BY 2 DESC LIMIT 3
- kind: window
  question: running total of sales by month in 2025
  sql: SELECT date(full_date,'start of month'), SUM(SUM(sales_amount)) OVER (ORDER BY date(full_date,'start of month')) FROM fact_sales JOIN dim_date USING (date_key) WHERE date_key BETWEEN 20250101 AND 20251231 GROUP BY 1
- kind: window
  question: sales growth % 2025 vs 2024
  percent: true
  sql: SELECT 100.0*(SUM(IIF(date_key BETWEEN 20250101 AND 20251231,sales_amount,0))/SUM(IIF(date_key/10000=2024,sales_amount,0))-1) FROM fact_sales
- kind: window
  question: mom sales change % for 2025
  percent: true
  sql: SELECT * FROM (SELECT date(full_date,'start of month') month, 100.0*(SUM(sales_amount)/LAG(SUM(sales_amount)) OVER (ORDER BY date(full_date,'start of month'))-1) FROM fact_sales JOIN dim_date USING (date_key)  GROUP BY 1) WHERE month LIKE '2025%'
  alternatives:
  - SELECT * FROM (SELECT date(full_date,'start of month') month, 100.0*(SUM(sales_amount)/LAG(SUM(sales_amount)) OVER (ORDER BY date(full_date,'start of month'))-1) FROM fact_sales JOIN dim_date USING (date_key) WHERE date_key BETWEEN 20250101 AND 20251231 GROUP BY 1) WHERE month LIKE '2025%'
- kind: absence
  question: products never sold
  sql: SELECT product_name FROM dim_product WHERE product_key NOT IN (SELECT product_key FROM fact_sales)
  alternatives:
  - SELECT sku FROM dim_product WHERE product_key NOT IN (SELECT product_key FROM fact_sales)
- kind: absence
  question: how many customers bought in 2024 but not in 2025
  sql: SELECT COUNT(customer_key) FROM (SELECT customer_key FROM fact_sales WHERE date_key/10000=2024 EXCEPT SELECT customer_key FROM fact_sales WHERE date_key BETWEEN 20250101 AND 20251231)
- kind: structure
  question: sales and waste cost per store
  sql: SELECT store_name, (SELECT SUM(sales_amount) FROM fact_sales WHERE store_key=s.store_key), (SELECT SUM(waste_cost) FROM fact_waste WHERE store_key=s.store_key) FROM dim_store s
- kind: structure
  question: suppliers with total sales over 8000
  sql: SELECT supplier_name FROM fact_sales JOIN dim_product USING (product_key) JOIN dim_supplier USING (supplier_key) GROUP BY supplier_key HAVING SUM(sales_amount)>8000
- kind: structure
  question: 'product count by list price band: under 2, 2 to 5, over 5'
  sql: SELECT COUNT(*) FROM dim_product GROUP BY CASE WHEN list_price<2 THEN 1 WHEN list_price<=5 THEN 2 ELSE 3 END
- kind: unanswerable
  question: number of employees per store
  unanswerable: true
- kind: unanswerable
  question: average checkout queue time
  unanswerable: true
- turns:
  - question: sales by store in 2025
    sql: SELECT store_name, SUM(sales_amount) FROM fact_sales JOIN dim_store USING (store_key) WHERE date_key BETWEEN 20250101 AND 20251231 GROUP BY store_key
  - question: same for 2024
    sql: SELECT store_name, SUM(sales_amount) FROM fact_sales JOIN dim_store USING (store_key) WHERE date_key/10000=2024 GROUP BY store_key
  - question: top 3 only
    ordered: true
    sql: SELECT store_name, SUM(sales_amount) FROM fact_sales JOIN dim_store USING (store_key) WHERE date_key/10000=2024 GROUP BY store_key ORDER BY 2 DESC LIMIT 3
- turns:
  - question: total waste cost last year
    sql: SELECT SUM(waste_cost) FROM fact_waste WHERE date_key BETWEEN 20250101 AND 20251231
  - question: by reason
    sql: SELECT waste_reason, SUM(waste_cost) FROM fact_waste WHERE date_key BETWEEN 20250101 AND 20251231 GROUP BY 1
  - question: only bakery
    sql: SELECT waste_reason, SUM(waste_cost) FROM fact_waste JOIN dim_product USING (product_key) WHERE date_key BETWEEN 20250101 AND 20251231 AND category='Bakery' GROUP BY 1
- turns:
  - question: how many gold customers
    sql: SELECT COUNT(*) FROM dim_customer WHERE loyalty_tier='Gold'
  - question: and silver?
    sql: SELECT COUNT(*) FROM dim_customer WHERE loyalty_tier='Silver'
- turns:
  - question: quantity sold by category this year
    sql: SELECT category, SUM(quantity) FROM fact_sales JOIN dim_product USING (product_key) WHERE date_key>=20260101 GROUP BY 1
  - question: add sales amount
    sql: SELECT category, SUM(quantity), SUM(sales_amount) FROM fact_sales JOIN dim_product USING (product_key) WHERE date_key>=20260101 GROUP BY 1
  - question: exclude express stores
    sql: SELECT category, SUM(quantity), SUM(sales_amount) FROM fact_sales JOIN dim_product USING (product_key) JOIN dim_store USING (store_key) WHERE date_key>=20260101 AND store_format<>'Express' GROUP BY 1
- turns:
  - question: number of delivered purchase orders by supplier
    sql: SELECT supplier_name, COUNT(*) FROM fact_purchase_order JOIN dim_supplier USING (supplier_key) WHERE status='Delivered' GROUP BY supplier_key
  - question: by store instead
    sql: SELECT store_name, COUNT(*) FROM fact_purchase_order JOIN dim_store USING (store_key) WHERE status='Delivered' GROUP BY store_key
