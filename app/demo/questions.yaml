# Questions about the demo database. The reference SQL is model-labelled.
- question: How many customers do we have?
  sql: SELECT count(*) FROM cust_mstr
- question: How many customers are in each segment?
  sql: SELECT cust_seg_cd, count(*) FROM cust_mstr GROUP BY cust_seg_cd
- question: How many customers are no longer active?
  sql: SELECT count(*) FROM cust_mstr WHERE actv_flg = 'N'
- question: List the names of the customers in Leeds.
  sql: SELECT cust_nm FROM cust_mstr WHERE cty_nm = 'Leeds'
- question: How many customers are in manchster?
  sql: SELECT count(*) FROM cust_mstr WHERE cty_nm = 'Manchester'
- question: What is the average credit limit of corporate customers?
  sql: SELECT avg(cr_lmt_amt) FROM cust_mstr WHERE cust_seg_cd = 'CORP'
- question: How many small business customers have a credit limit above 10000?
  sql: SELECT count(*) FROM cust_mstr WHERE cust_seg_cd = 'SMB' AND cr_lmt_amt > 10000
- question: Which city has the most customers?
  sql: SELECT cty_nm FROM cust_mstr GROUP BY cty_nm ORDER BY count(*) DESC LIMIT 1
- question: How many customers are in the North region?
  sql: SELECT count(*) FROM cust_mstr c JOIN rgn_lkp r ON r.rgn_cd = c.rgn_cd WHERE r.rgn_nm = 'North'
- question: Show each region's name and its number of customers.
  sql: SELECT r.rgn_nm, count(*) FROM cust_mstr c JOIN rgn_lkp r ON r.rgn_cd = c.rgn_cd GROUP BY r.rgn_nm
- question: What product categories are there?
  sql: SELECT DISTINCT ctgy_nm FROM itm_mstr
- question: What is the name of the most expensive product?
  sql: SELECT itm_dsc FROM itm_mstr ORDER BY lst_prc DESC LIMIT 1
- question: What is the average list price in each category?
  sql: SELECT ctgy_nm, avg(lst_prc) FROM itm_mstr GROUP BY ctgy_nm
- question: Name the products with fewer than 50 units in stock.
  sql: SELECT itm_dsc FROM itm_mstr WHERE stk_qty < 50
- question: What is the list price of the brass hinge?
  sql: SELECT lst_prc FROM itm_mstr WHERE itm_dsc = 'Brass Hinge'
- question: Name the products that cost more than the average list price.
  sql: SELECT itm_dsc FROM itm_mstr WHERE lst_prc > (SELECT avg(lst_prc) FROM itm_mstr)
- question: How many orders were cancelled?
  sql: SELECT count(*) FROM ord_hdr WHERE sts_cd = 'X'
- question: How many orders are there in each status?
  sql: SELECT sts_cd, count(*) FROM ord_hdr GROUP BY sts_cd
- question: What is our total revenue?
  sql: SELECT sum(tot_amt) FROM ord_hdr
- question: What was the revenue in 2024?
  sql: SELECT sum(tot_amt) FROM ord_hdr WHERE ord_dt LIKE '2024%'
- question: How many orders were placed in March 2025?
  sql: SELECT count(*) FROM ord_hdr WHERE ord_dt LIKE '2025-03%'
- question: What is the largest order total?
  sql: SELECT max(tot_amt) FROM ord_hdr
- question: What is the average total of shipped orders?
  sql: SELECT avg(tot_amt) FROM ord_hdr WHERE sts_cd = 'S'
- question: On what date was the first order placed?
  sql: SELECT min(ord_dt) FROM ord_hdr
- question: What percentage of orders were cancelled?
  sql: SELECT 100.0 * sum(sts_cd = 'X') / count(*) FROM ord_hdr
- question: What is the revenue for each customer segment?
  sql: SELECT c.cust_seg_cd, sum(o.tot_amt) FROM cust_mstr c JOIN ord_hdr o ON o.cust_fk = c.cust_id GROUP BY c.cust_seg_cd
- question: Name the five customers with the highest revenue.
  sql: SELECT c.cust_nm FROM cust_mstr c JOIN ord_hdr o ON o.cust_fk = c.cust_id GROUP BY c.cust_id ORDER BY sum(o.tot_amt) DESC LIMIT 5
- question: How many orders came from customers in Bristol?
  sql: SELECT count(*) FROM cust_mstr c JOIN ord_hdr o ON o.cust_fk = c.cust_id WHERE c.cty_nm = 'Bristol'
- question: How many customers have never placed an order?
  sql: SELECT count(*) FROM cust_mstr WHERE cust_id NOT IN (SELECT cust_fk FROM ord_hdr)
- question: Name the customers with more than 10 orders.
  sql: SELECT c.cust_nm FROM cust_mstr c JOIN ord_hdr o ON o.cust_fk = c.cust_id GROUP BY c.cust_id HAVING count(*) > 10
- question: Which sales rep has the most orders? Give the name.
  sql: SELECT s.rep_nm FROM sls_rep s JOIN ord_hdr o ON o.rep_fk = s.rep_id GROUP BY s.rep_id ORDER BY count(*) DESC LIMIT 1
- question: Show each sales rep's name and revenue.
  sql: SELECT s.rep_nm, sum(o.tot_amt) FROM sls_rep s JOIN ord_hdr o ON o.rep_fk = s.rep_id GROUP BY s.rep_id
- question: Name the sales reps hired before 2018.
  sql: SELECT rep_nm FROM sls_rep WHERE hire_dt < '2018'
- question: Which product sold the most units?
  sql: SELECT i.itm_dsc FROM itm_mstr i JOIN ord_dtl d ON d.itm_fk = i.itm_id GROUP BY i.itm_id ORDER BY sum(d.qty) DESC LIMIT 1
- question: How many units were sold in the Plumbing category?
  sql: SELECT sum(d.qty) FROM itm_mstr i JOIN ord_dtl d ON d.itm_fk = i.itm_id WHERE i.ctgy_nm = 'Plumbing'
- question: How many different products have customers in Glasgow ordered?
  sql: SELECT count(DISTINCT d.itm_fk) FROM cust_mstr c JOIN ord_hdr o ON o.cust_fk = c.cust_id JOIN ord_dtl d ON d.ord_fk = o.ord_id WHERE c.cty_nm = 'Glasgow'
- question: How much was paid by bank transfer?
  sql: SELECT sum(pymt_amt) FROM pymt_txn WHERE mthd_cd = 'BT'
- question: How many payments were made with each method?
  sql: SELECT mthd_cd, count(*) FROM pymt_txn GROUP BY mthd_cd
- question: How many shipped orders have no payment?
  sql: SELECT count(*) FROM ord_hdr WHERE sts_cd = 'S' AND ord_id NOT IN (SELECT ord_fk FROM pymt_txn)
- question: What is the revenue for each region name, going by the customer's region?
  sql: SELECT r.rgn_nm, sum(o.tot_amt) FROM cust_mstr c JOIN rgn_lkp r ON r.rgn_cd = c.rgn_cd JOIN ord_hdr o ON o.cust_fk = c.cust_id GROUP BY r.rgn_nm
