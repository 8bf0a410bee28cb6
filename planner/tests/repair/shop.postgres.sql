CREATE TYPE tier_kind AS ENUM ('Basic', 'Premium');
CREATE TABLE accounts (id INTEGER PRIMARY KEY, tier tier_kind);
INSERT INTO accounts VALUES (1, 'Premium'), (2, 'Basic'), (3, 'Premium');

CREATE SCHEMA sales;
CREATE SCHEMA archive;
CREATE TABLE sales.invoices AS SELECT generate_series(1, 2) AS id;
CREATE TABLE archive.invoices AS SELECT generate_series(1, 3) AS id;
