CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(20), city VARCHAR(20), born DATE, credit_limit INTEGER);
INSERT INTO customers VALUES
    (1, 'Ann', 'Oslo', '1990-03-15', 500), (2, 'Ann', 'Bergen', '2000-02-29', 300), (3, 'June', 'Oslo', '1985-12-31', 100);

CREATE TABLE products (id INTEGER PRIMARY KEY, name VARCHAR(20), category VARCHAR(20), price INTEGER);
INSERT INTO products VALUES (1, 'Kite', 'Toys', 5), (2, 'Yoyo', 'Toys', 3), (3, 'Atlas', 'Books', 20);

CREATE TABLE orders (
    id INTEGER PRIMARY KEY, customer_id INTEGER, total INTEGER, weight DOUBLE PRECISION,
    ordered DATE, shipped DATE, created TIMESTAMP, closed TIMESTAMP, paid_on VARCHAR(10),
    FOREIGN KEY (customer_id) REFERENCES customers (id)
);
INSERT INTO orders VALUES
    (1, 1, 100, 1.256, '2024-01-31', '2024-03-02', '2024-01-31 22:30:15', '2024-02-02 10:30:15', '2024-02-05'),
    (2, 1, 10, 2.5, '2024-06-10', '2024-06-12', '2024-06-10 08:00:00', '2024-06-10 14:00:00', '2024-06-11'),
    (3, 2, 100, 4, '2023-12-31', NULL, '2023-12-31 23:59:59', NULL, NULL),
    (4, 3, 30, NULL, '2024-06-30', '2024-07-04', '2024-06-30 12:00:00', NULL, '2024-07-01');

CREATE TABLE items (
    id INTEGER PRIMARY KEY, order_id INTEGER, product_id INTEGER, quantity INTEGER,
    FOREIGN KEY (order_id) REFERENCES orders (id), FOREIGN KEY (product_id) REFERENCES products (id)
);
INSERT INTO items VALUES (1, 1, 1, 1), (2, 1, 2, 2), (3, 2, 1, 4), (4, 3, 3, 1), (5, 1, 3, 1);

CREATE TABLE payments (id INTEGER PRIMARY KEY, order_id INTEGER, amount INTEGER, FOREIGN KEY (order_id) REFERENCES orders (id));
INSERT INTO payments VALUES (1, 1, 50), (2, 1, 50), (3, 2, 10);

CREATE TABLE refunds (order_id INTEGER, refunded INTEGER, FOREIGN KEY (order_id) REFERENCES orders (id));
INSERT INTO refunds VALUES (1, 5), (1, 5);

CREATE TABLE calls (id INTEGER PRIMARY KEY, duration TIME, logged_at VARCHAR(19));
INSERT INTO calls VALUES
    (1, '00:00:50', '2024-03-15T08:00:00'), (2, '00:01:10', '2024-03-15T13:00:00'), (3, '00:01:00', '2024-03-14T18:00:00');
