# Model-labelled.
today: 2026-07-14
questions:
- kind: plain
  question: how many boats are in port at the moment
  sql: SELECT COUNT(*) FROM BerthStay WHERE StayStatus='IN_PORT'
  alternatives:
  - SELECT COUNT(DISTINCT VesselId) FROM BerthStay WHERE StayStatus='IN_PORT'
- kind: plain
  question: berths with no shore power
  sql: SELECT BerthCode FROM Berth WHERE HasShorePower='N'
  alternatives:
  - SELECT BerthId FROM Berth WHERE HasShorePower='N'
- kind: plain
  question: number of dutch club members
  sql: SELECT COUNT(*) FROM Customer WHERE Country='Netherlands' AND IsClubMember='Y'
- kind: plain
  question: What do we charge for a crane lift?
  sql: SELECT ListPriceCents/100.0 FROM ChargeItem WHERE ItemName='Crane lift'
- kind: plain
  question: invoices over 1000
  sql: SELECT InvoiceNo FROM Invoice WHERE TotalCents>100000
  alternatives:
  - SELECT InvoiceNo FROM Invoice WHERE TotalCents>100000 AND IsVoid='N'
  - SELECT InvoiceId FROM Invoice WHERE TotalCents>100000
  - SELECT InvoiceId FROM Invoice WHERE TotalCents>100000 AND IsVoid='N'
- kind: plain
  question: boats with no insurence expiry on file
  sql: SELECT VesselName FROM Vessel WHERE InsuranceExpiryDate IS NULL
  alternatives:
  - SELECT VesselId FROM Vessel WHERE InsuranceExpiryDate IS NULL
- kind: plain
  question: total still owed to us
  sql: SELECT SUM(BalanceCents)/100.0 FROM vwInvoiceBalance
- kind: period
  question: invoiced last qtr
  sql: SELECT SUM(TotalCents)/100.0 FROM Invoice WHERE InvoiceDate BETWEEN 20260401 AND 20260630 AND IsVoid='N'
  alternatives:
  - SELECT SUM(TotalCents)/100.0 FROM Invoice WHERE InvoiceDate BETWEEN 20260401 AND 20260630
- kind: period
  question: receipts total mtd
  sql: SELECT SUM(AmountCents)/100.0 FROM Receipt WHERE ReceivedDate BETWEEN 20260701 AND 20260714
- kind: period
  question: litres of diesel sold on 6 july
  sql: SELECT SUM(Litres) FROM FuelSale WHERE FuelType='Diesel' AND date(SoldTs,'unixepoch')='2026-07-06'
- kind: period
  question: How many bookings were made in the first half of 2025?
  sql: SELECT COUNT(*) FROM BerthStay WHERE date(BookedTs,'unixepoch') BETWEEN '2025-01-01' AND '2025-06-30'
  alternatives:
  - SELECT COUNT(*) FROM BerthStay WHERE date(BookedTs,'unixepoch') BETWEEN '2025-01-01' AND '2025-06-30' AND StayStatus<>'CANCELLED'
- kind: period
  question: how many arrivals are we expecting in august
  sql: SELECT COUNT(*) FROM BerthStay WHERE ArrivalDate BETWEEN 20260801 AND 20260831 AND StayStatus='BOOKED'
- kind: period
  question: new custmers in the last 6 months, count
  sql: SELECT COUNT(*) FROM Customer WHERE JoinDate BETWEEN 20260114 AND 20260714
  alternatives:
  - SELECT COUNT(*) FROM Customer WHERE JoinDate BETWEEN 20260115 AND 20260714
  - SELECT COUNT(*) FROM Customer WHERE JoinDate BETWEEN 20260101 AND 20260630
  - SELECT COUNT(*) FROM Customer WHERE JoinDate BETWEEN 20260201 AND 20260714
- kind: period
  question: what did we bill in the same month a year ago
  sql: SELECT SUM(TotalCents)/100.0 FROM Invoice WHERE InvoiceDate BETWEEN 20250701 AND 20250731 AND IsVoid='N'
  alternatives:
  - SELECT SUM(TotalCents)/100.0 FROM Invoice WHERE InvoiceDate BETWEEN 20250701 AND 20250731
- kind: grain
  question: billings by month for 2025
  sql: SELECT printf('%04d-%02d-01',InvoiceDate/10000,InvoiceDate/100%100),SUM(TotalCents)/100.0 FROM Invoice WHERE InvoiceDate BETWEEN 20250101 AND 20251231 AND IsVoid='N' GROUP BY 1
  alternatives:
  - SELECT printf('%04d-%02d-01',InvoiceDate/10000,InvoiceDate/100%100),SUM(TotalCents)/100.0 FROM Invoice WHERE InvoiceDate BETWEEN 20250101 AND 20251231 GROUP BY 1
- kind: grain
  question: litres pumped by hour of day
  sql: SELECT CAST(strftime('%H',SoldTs,'unixepoch') AS INTEGER),SUM(Litres) FROM FuelSale GROUP BY 1
- kind: grain
  question: amount collected per quarter since the start of 2025
  sql: SELECT date(printf('%04d-%02d-%02d',ReceivedDate/10000,ReceivedDate/100%100,ReceivedDate%100),'start of month','-'||((strftime('%m',printf('%04d-%02d-%02d',ReceivedDate/10000,ReceivedDate/100%100,ReceivedDate%100))-1)%3)||' months'),SUM(AmountCents)/100.0 FROM Receipt WHERE ReceivedDate>=20250101 GROUP BY 1
- kind: grain
  question: daily fuel takings last week
  sql: SELECT date(SoldTs,'unixepoch'),SUM(Litres*PricePerLitreCents)/100.0 FROM FuelSale WHERE date(SoldTs,'unixepoch') BETWEEN '2026-07-06' AND '2026-07-12' GROUP BY 1
- kind: grain
  question: voided invoices per year, how many
  sql: SELECT (InvoiceDate/10000)||'-01-01',COUNT(*) FROM Invoice WHERE IsVoid='Y' GROUP BY 1
- kind: breakdown
  question: invoiced revenue by charge category ytd
  sql: SELECT c.ItemCategory,SUM(l.Qty*l.UnitPriceCents)/100.0 FROM InvoiceLine l JOIN Invoice i USING (InvoiceId) JOIN ChargeItem c USING (ItemId) WHERE i.InvoiceDate>=20260101 AND i.IsVoid='N' GROUP BY 1
  alternatives:
  - SELECT c.ItemCategory,SUM(l.Qty*l.UnitPriceCents)/100.0 FROM InvoiceLine l JOIN Invoice i USING (InvoiceId) JOIN ChargeItem c USING (ItemId) WHERE i.InvoiceDate>=20260101 GROUP BY 1
- kind: breakdown
  question: receipts by payment method, count and value
  sql: SELECT PayMethod,COUNT(*),SUM(AmountCents)/100.0 FROM Receipt GROUP BY 1
- kind: breakdown
  question: avg nightly rate on each pontoon
  sql: SELECT p.PontoonName,AVG(s.NightlyRateCents)/100.0 FROM BerthStay s JOIN Berth b USING (BerthId) JOIN Pontoon p USING (PontoonId) GROUP BY p.PontoonId
  alternatives:
  - SELECT p.PontoonName,AVG(s.NightlyRateCents)/100.0 FROM BerthStay s JOIN Berth b USING (BerthId) JOIN Pontoon p USING (PontoonId) WHERE s.StayStatus<>'CANCELLED' GROUP BY p.PontoonId
  - SELECT p.PontoonName,AVG(s.NightlyRateCents)/100.0 FROM BerthStay s JOIN Berth b USING (BerthId) JOIN Pontoon p USING (PontoonId) WHERE s.StayStatus NOT IN ('CANCELLED','NO_SHOW') GROUP BY p.PontoonId
  - SELECT p.PontoonName,AVG(s.NightlyRateCents)/100.0 FROM BerthStay s JOIN Berth b USING (BerthId) JOIN Pontoon p USING (PontoonId) WHERE s.StayStatus IN ('DEPARTED','IN_PORT') GROUP BY p.PontoonId
- kind: breakdown
  question: number of stays by the port they sailed in from
  sql: SELECT p.PortName,COUNT(*) FROM BerthStay s JOIN Port p ON p.PortId=s.FromPortId GROUP BY p.PortId
  alternatives:
  - SELECT p.PortName,COUNT(*) FROM BerthStay s JOIN Port p ON p.PortId=s.FromPortId WHERE s.StayStatus<>'CANCELLED' GROUP BY p.PortId
  - SELECT p.PortName,COUNT(*) FROM BerthStay s JOIN Port p ON p.PortId=s.FromPortId WHERE s.StayStatus NOT IN ('CANCELLED','NO_SHOW') GROUP BY p.PortId
  - SELECT p.PortName,COUNT(*) FROM BerthStay s JOIN Port p ON p.PortId=s.FromPortId WHERE s.StayStatus IN ('DEPARTED','IN_PORT') GROUP BY p.PortId
- kind: breakdown
  question: bookings by chanel and basin
  sql: SELECT s.BookingChannel,p.Basin,COUNT(*) FROM BerthStay s JOIN Berth b USING (BerthId) JOIN Pontoon p USING (PontoonId) GROUP BY 1,2
  alternatives:
  - SELECT s.BookingChannel,p.Basin,COUNT(*) FROM BerthStay s JOIN Berth b USING (BerthId) JOIN Pontoon p USING (PontoonId) WHERE s.StayStatus<>'CANCELLED' GROUP BY 1,2
- kind: computed
  question: gross profit on fuel last year
  sql: SELECT SUM(Litres*(PricePerLitreCents-CostPerLitreCents))/100.0 FROM FuelSale WHERE strftime('%Y',SoldTs,'unixepoch')='2025'
- kind: computed
  question: average length in metres for each type of boat
  sql: SELECT VesselType,AVG(LengthCm)/100.0 FROM Vessel GROUP BY 1
- kind: computed
  question: median invoice value
  sql: WITH ranked AS (SELECT TotalCents,ROW_NUMBER() OVER (ORDER BY TotalCents) row_index,COUNT(*) OVER () row_count FROM Invoice WHERE IsVoid='N') SELECT AVG(TotalCents)/100.0 FROM ranked WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
  alternatives:
  - WITH ranked AS (SELECT TotalCents,ROW_NUMBER() OVER (ORDER BY TotalCents) row_index,COUNT(*) OVER () row_count FROM Invoice) SELECT AVG(TotalCents)/100.0 FROM ranked WHERE row_index IN ((row_count+1)/2,(row_count+2)/2)
- kind: computed
  question: avg billed per customer in 2025
  sql: SELECT SUM(TotalCents)/100.0/COUNT(DISTINCT CustomerId) FROM Invoice WHERE InvoiceDate BETWEEN 20250101 AND 20251231 AND IsVoid='N'
  alternatives:
  - SELECT SUM(TotalCents)/100.0/COUNT(DISTINCT CustomerId) FROM Invoice WHERE InvoiceDate BETWEEN 20250101 AND 20251231
- kind: computed
  question: How much have we given away against list price on boatyard work?
  sql: SELECT SUM(l.Qty*(c.ListPriceCents-l.UnitPriceCents))/100.0 FROM InvoiceLine l JOIN ChargeItem c USING (ItemId) JOIN Invoice i USING (InvoiceId) WHERE c.ItemCategory='Boatyard' AND i.IsVoid='N'
  alternatives:
  - SELECT SUM(l.Qty*(c.ListPriceCents-l.UnitPriceCents))/100.0 FROM InvoiceLine l JOIN ChargeItem c USING (ItemId) JOIN Invoice i USING (InvoiceId) WHERE c.ItemCategory='Boatyard'
- kind: duration
  question: avg length of stay in nights for catamarans
  sql: SELECT AVG(julianday(printf('%04d-%02d-%02d',DepartureDate/10000,DepartureDate/100%100,DepartureDate%100))-julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))) FROM BerthStay JOIN Vessel USING (VesselId) WHERE VesselType='Catamaran' AND StayStatus='DEPARTED'
  alternatives:
  - SELECT AVG(julianday(printf('%04d-%02d-%02d',DepartureDate/10000,DepartureDate/100%100,DepartureDate%100))-julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))) FROM BerthStay JOIN Vessel USING (VesselId) WHERE VesselType='Catamaran' AND StayStatus IN ('DEPARTED','IN_PORT')
  - SELECT AVG(julianday(printf('%04d-%02d-%02d',DepartureDate/10000,DepartureDate/100%100,DepartureDate%100))-julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))) FROM BerthStay JOIN Vessel USING (VesselId) WHERE VesselType='Catamaran' AND StayStatus NOT IN ('CANCELLED','NO_SHOW')
  - SELECT AVG(julianday(printf('%04d-%02d-%02d',DepartureDate/10000,DepartureDate/100%100,DepartureDate%100))-julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))) FROM BerthStay JOIN Vessel USING (VesselId) WHERE VesselType='Catamaran' AND StayStatus<>'CANCELLED'
  - SELECT AVG(julianday(printf('%04d-%02d-%02d',DepartureDate/10000,DepartureDate/100%100,DepartureDate%100))-julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))) FROM BerthStay JOIN Vessel USING (VesselId) WHERE VesselType='Catamaran'
- kind: duration
  question: how many days after invoicing do we get paid, on average
  sql: SELECT AVG(julianday(printf('%04d-%02d-%02d',ReceivedDate/10000,ReceivedDate/100%100,ReceivedDate%100))-julianday(printf('%04d-%02d-%02d',InvoiceDate/10000,InvoiceDate/100%100,InvoiceDate%100))) FROM Invoice JOIN Receipt USING (InvoiceId)
  alternatives:
  - SELECT AVG(julianday(printf('%04d-%02d-%02d',ReceivedDate/10000,ReceivedDate/100%100,ReceivedDate%100))-julianday(printf('%04d-%02d-%02d',InvoiceDate/10000,InvoiceDate/100%100,InvoiceDate%100))) FROM Invoice JOIN (SELECT InvoiceId,MAX(ReceivedDate) ReceivedDate FROM Receipt GROUP BY 1) USING (InvoiceId)
  - SELECT AVG(julianday(printf('%04d-%02d-%02d',ReceivedDate/10000,ReceivedDate/100%100,ReceivedDate%100))-julianday(printf('%04d-%02d-%02d',InvoiceDate/10000,InvoiceDate/100%100,InvoiceDate%100))) FROM Invoice JOIN (SELECT InvoiceId,MIN(ReceivedDate) ReceivedDate FROM Receipt GROUP BY 1) USING (InvoiceId)
  - SELECT AVG(julianday(printf('%04d-%02d-%02d',ReceivedDate/10000,ReceivedDate/100%100,ReceivedDate%100))-julianday(printf('%04d-%02d-%02d',InvoiceDate/10000,InvoiceDate/100%100,InvoiceDate%100))) FROM Invoice JOIN (SELECT InvoiceId,MAX(ReceivedDate) ReceivedDate FROM Receipt JOIN vwInvoiceBalance USING (InvoiceId) WHERE BalanceCents=0 GROUP BY 1) USING (InvoiceId)
- kind: duration
  question: how many unpaid invoices are more than 90 days overdue
  sql: SELECT COUNT(*) FROM vwInvoiceBalance WHERE BalanceCents>0 AND DueDate<20260415
  alternatives:
  - SELECT COUNT(*) FROM vwInvoiceBalance WHERE PaidCents=0 AND DueDate<20260415
- kind: duration
  question: average booking lead time in days by channel
  sql: SELECT BookingChannel,AVG(julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))-julianday(date(BookedTs,'unixepoch'))) FROM BerthStay GROUP BY 1
  alternatives:
  - SELECT BookingChannel,AVG(julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))-julianday(date(BookedTs,'unixepoch'))) FROM BerthStay WHERE StayStatus<>'CANCELLED' GROUP BY 1
  - SELECT BookingChannel,AVG(julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))-julianday(BookedTs,'unixepoch')) FROM BerthStay GROUP BY 1
  - SELECT BookingChannel,AVG(julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))-julianday(BookedTs,'unixepoch')) FROM BerthStay WHERE StayStatus<>'CANCELLED' GROUP BY 1
  - SELECT BookingChannel,AVG(CAST(julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))-julianday(BookedTs,'unixepoch') AS INTEGER)) FROM BerthStay GROUP BY 1
  - SELECT BookingChannel,AVG(CAST(julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))-julianday(BookedTs,'unixepoch') AS INTEGER)) FROM BerthStay WHERE StayStatus<>'CANCELLED' GROUP BY 1
- kind: ratio
  question: what % of web bookings get cancelled
  percent: true
  sql: SELECT 100.0*SUM(StayStatus='CANCELLED')/COUNT(*) FROM BerthStay WHERE BookingChannel='Web'
- kind: ratio
  question: club members share of billings
  percent: true
  sql: SELECT 100.0*SUM(CASE WHEN IsClubMember='Y' THEN TotalCents END)/SUM(TotalCents) FROM Invoice JOIN Customer USING (CustomerId) WHERE IsVoid='N'
  alternatives:
  - SELECT 100.0*SUM(CASE WHEN IsClubMember='Y' THEN TotalCents END)/SUM(TotalCents) FROM Invoice JOIN Customer USING (CustomerId)
- kind: ratio
  question: margin % petrol vs diesel
  percent: true
  sql: SELECT FuelType,100.0*SUM(Litres*(PricePerLitreCents-CostPerLitreCents))/SUM(Litres*PricePerLitreCents) FROM FuelSale GROUP BY 1
- kind: ratio
  question: proportion of reciepts that came in after the due date
  percent: true
  sql: SELECT 100.0*SUM(ReceivedDate>DueDate)/COUNT(*) FROM Receipt JOIN Invoice USING (InvoiceId)
  alternatives:
  - SELECT 100.0*SUM((ReceivedDate>DueDate)*AmountCents)/SUM(AmountCents) FROM Receipt JOIN Invoice USING (InvoiceId)
- kind: ranking
  question: top 10 debtors
  ordered: true
  sql: SELECT FirstName,LastName,SUM(BalanceCents)/100.0 measure FROM vwInvoiceBalance JOIN Customer USING (CustomerId) GROUP BY CustomerId ORDER BY measure DESC LIMIT 10
- kind: ranking
  question: five boats that bought the most litres of fuel in 2025, biggest first
  ordered: true
  sql: SELECT VesselName,SUM(Litres) measure FROM FuelSale JOIN Vessel USING (VesselId) WHERE strftime('%Y',SoldTs,'unixepoch')='2025' GROUP BY VesselId ORDER BY measure DESC LIMIT 5
- kind: ranking
  question: highest billed customer in each country
  sql: SELECT Country,FirstName,LastName,measure FROM (SELECT Country,FirstName,LastName,SUM(TotalCents)/100.0 measure,RANK() OVER (PARTITION BY Country ORDER BY SUM(TotalCents) DESC) rank_index FROM Invoice JOIN Customer USING (CustomerId) WHERE IsVoid='N' GROUP BY CustomerId) WHERE rank_index=1
  alternatives:
  - SELECT Country,FirstName,LastName,measure FROM (SELECT Country,FirstName,LastName,SUM(TotalCents)/100.0 measure,RANK() OVER (PARTITION BY Country ORDER BY SUM(TotalCents) DESC) rank_index FROM Invoice JOIN Customer USING (CustomerId) GROUP BY CustomerId) WHERE rank_index=1
- kind: ranking
  question: which pontoon earned the least last year
  sql: SELECT PontoonName,SUM(Qty*UnitPriceCents)/100.0 measure FROM Invoice JOIN InvoiceLine USING (InvoiceId) JOIN BerthStay USING (StayId) JOIN Berth USING (BerthId) JOIN Pontoon USING (PontoonId) WHERE InvoiceDate BETWEEN 20250101 AND 20251231 AND IsVoid='N' GROUP BY PontoonId ORDER BY measure LIMIT 1
  alternatives:
  - SELECT PontoonName,SUM(Qty*UnitPriceCents)/100.0 measure FROM Invoice JOIN InvoiceLine USING (InvoiceId) JOIN BerthStay USING (StayId) JOIN Berth USING (BerthId) JOIN Pontoon USING (PontoonId) WHERE InvoiceDate BETWEEN 20250101 AND 20251231 AND IsVoid='N' AND ItemId=1 GROUP BY PontoonId ORDER BY measure LIMIT 1
  - SELECT PontoonName,SUM(Qty*UnitPriceCents)/100.0 measure FROM Invoice JOIN InvoiceLine USING (InvoiceId) JOIN BerthStay USING (StayId) JOIN Berth USING (BerthId) JOIN Pontoon USING (PontoonId) WHERE InvoiceDate BETWEEN 20250101 AND 20251231 GROUP BY PontoonId ORDER BY measure LIMIT 1
  - SELECT PontoonName,SUM(Qty*UnitPriceCents)/100.0 measure FROM Invoice JOIN InvoiceLine USING (InvoiceId) JOIN BerthStay USING (StayId) JOIN Berth USING (BerthId) JOIN Pontoon USING (PontoonId) WHERE InvoiceDate BETWEEN 20250101 AND 20251231 AND ItemId=1 GROUP BY PontoonId ORDER BY measure LIMIT 1
  - SELECT PontoonName,SUM(NightlyRateCents*(julianday(printf('%04d-%02d-%02d',DepartureDate/10000,DepartureDate/100%100,DepartureDate%100))-julianday(printf('%04d-%02d-%02d',ArrivalDate/10000,ArrivalDate/100%100,ArrivalDate%100))))/100.0 measure FROM BerthStay JOIN Berth USING (BerthId) JOIN Pontoon USING (PontoonId) WHERE StayStatus='DEPARTED' AND ArrivalDate BETWEEN 20250101 AND 20251231 GROUP BY PontoonId ORDER BY measure LIMIT 1
- kind: ranking
  question: who has refered the most customers to us
  sql: SELECT r.FirstName,r.LastName,COUNT(*) measure FROM Customer c JOIN Customer r ON r.CustomerId=c.ReferredByCustomerId GROUP BY r.CustomerId ORDER BY measure DESC LIMIT 1
- kind: window
  question: running total of money received, monthly, 2026
  sql: SELECT printf('%04d-%02d-01',ReceivedDate/10000,ReceivedDate/100%100),SUM(SUM(AmountCents)) OVER (ORDER BY MIN(ReceivedDate))/100.0 FROM Receipt WHERE ReceivedDate>=20260101 GROUP BY 1
- kind: window
  question: mom % growth in billings during 2025
  percent: true
  sql: WITH monthly AS (SELECT printf('%04d-%02d-01',InvoiceDate/10000,InvoiceDate/100%100) month_start,SUM(TotalCents) total FROM Invoice WHERE InvoiceDate BETWEEN 20241201 AND 20251231 AND IsVoid='N' GROUP BY 1),growth AS (SELECT month_start,100.0*total/LAG(total) OVER (ORDER BY month_start)-100 change FROM monthly) SELECT month_start,change FROM growth WHERE month_start>='2025-01-01'
  alternatives:
  - WITH monthly AS (SELECT printf('%04d-%02d-01',InvoiceDate/10000,InvoiceDate/100%100) month_start,SUM(TotalCents) total FROM Invoice WHERE InvoiceDate BETWEEN 20241201 AND 20251231 AND IsVoid='N' GROUP BY 1),growth AS (SELECT month_start,100.0*total/LAG(total) OVER (ORDER BY month_start)-100 change FROM monthly) SELECT month_start,change FROM growth WHERE month_start>='2025-01-01' AND change IS NOT NULL
  - WITH monthly AS (SELECT printf('%04d-%02d-01',InvoiceDate/10000,InvoiceDate/100%100) month_start,SUM(TotalCents) total FROM Invoice WHERE InvoiceDate BETWEEN 20241201 AND 20251231 GROUP BY 1),growth AS (SELECT month_start,100.0*total/LAG(total) OVER (ORDER BY month_start)-100 change FROM monthly) SELECT month_start,change FROM growth WHERE month_start>='2025-01-01'
  - WITH monthly AS (SELECT printf('%04d-%02d-01',InvoiceDate/10000,InvoiceDate/100%100) month_start,SUM(TotalCents) total FROM Invoice WHERE InvoiceDate BETWEEN 20241201 AND 20251231 GROUP BY 1),growth AS (SELECT month_start,100.0*total/LAG(total) OVER (ORDER BY month_start)-100 change FROM monthly) SELECT month_start,change FROM growth WHERE month_start>='2025-01-01' AND change IS NOT NULL
  - WITH monthly AS (SELECT printf('%04d-%02d-01',InvoiceDate/10000,InvoiceDate/100%100) month_start,SUM(TotalCents) total FROM Invoice WHERE InvoiceDate BETWEEN 20250101 AND 20251231 AND IsVoid='N' GROUP BY 1),growth AS (SELECT month_start,100.0*total/LAG(total) OVER (ORDER BY month_start)-100 change FROM monthly) SELECT month_start,change FROM growth WHERE month_start>='2025-01-01'
  - WITH monthly AS (SELECT printf('%04d-%02d-01',InvoiceDate/10000,InvoiceDate/100%100) month_start,SUM(TotalCents) total FROM Invoice WHERE InvoiceDate BETWEEN 20250101 AND 20251231 AND IsVoid='N' GROUP BY 1),growth AS (SELECT month_start,100.0*total/LAG(total) OVER (ORDER BY month_start)-100 change FROM monthly) SELECT month_start,change FROM growth WHERE month_start>='2025-01-01' AND change IS NOT NULL
  - WITH monthly AS (SELECT printf('%04d-%02d-01',InvoiceDate/10000,InvoiceDate/100%100) month_start,SUM(TotalCents) total FROM Invoice WHERE InvoiceDate BETWEEN 20250101 AND 20251231 GROUP BY 1),growth AS (SELECT month_start,100.0*total/LAG(total) OVER (ORDER BY month_start)-100 change FROM monthly) SELECT month_start,change FROM growth WHERE month_start>='2025-01-01'
  - WITH monthly AS (SELECT printf('%04d-%02d-01',InvoiceDate/10000,InvoiceDate/100%100) month_start,SUM(TotalCents) total FROM Invoice WHERE InvoiceDate BETWEEN 20250101 AND 20251231 GROUP BY 1),growth AS (SELECT month_start,100.0*total/LAG(total) OVER (ORDER BY month_start)-100 change FROM monthly) SELECT month_start,change FROM growth WHERE month_start>='2025-01-01' AND change IS NOT NULL
- kind: window
  question: fuel revenue ytd against the same period last year
  sql: SELECT SUM(CASE WHEN date(SoldTs,'unixepoch')>='2026-01-01' THEN Litres*PricePerLitreCents END)/100.0,SUM(CASE WHEN date(SoldTs,'unixepoch') BETWEEN '2025-01-01' AND '2025-07-14' THEN Litres*PricePerLitreCents END)/100.0 FROM FuelSale
  alternatives:
  - SELECT SUM(CASE WHEN date(SoldTs,'unixepoch')>='2026-01-01' THEN Litres*PricePerLitreCents END)/100.0,SUM(CASE WHEN date(SoldTs,'unixepoch') BETWEEN '2025-01-01' AND '2025-07-13' THEN Litres*PricePerLitreCents END)/100.0 FROM FuelSale
  - SELECT SUM(Litres*PricePerLitreCents)/100.0 FROM FuelSale WHERE SoldTs>=unixepoch('2025-01-01') AND strftime('%m-%d',SoldTs,'unixepoch')<='07-14' GROUP BY strftime('%Y',SoldTs,'unixepoch')
  - SELECT SUM(Litres*PricePerLitreCents)/100.0 FROM FuelSale WHERE SoldTs>=unixepoch('2025-01-01') AND strftime('%m-%d',SoldTs,'unixepoch')<='07-13' GROUP BY strftime('%Y',SoldTs,'unixepoch')
- kind: absence
  question: anything on the price list we have never charged for
  sql: SELECT ItemName FROM ChargeItem WHERE ItemId NOT IN (SELECT ItemId FROM InvoiceLine)
- kind: absence
  question: customers invoiced in 2025 but not yet in 2026
  sql: SELECT FirstName,LastName FROM Customer WHERE CustomerId IN (SELECT CustomerId FROM Invoice WHERE InvoiceDate/10000=2025 AND IsVoid='N' EXCEPT SELECT CustomerId FROM Invoice WHERE InvoiceDate/10000=2026 AND IsVoid='N')
  alternatives:
  - SELECT CustomerId FROM Customer WHERE CustomerId IN (SELECT CustomerId FROM Invoice WHERE InvoiceDate/10000=2025 AND IsVoid='N' EXCEPT SELECT CustomerId FROM Invoice WHERE InvoiceDate/10000=2026 AND IsVoid='N')
  - SELECT FirstName,LastName FROM Customer WHERE CustomerId IN (SELECT CustomerId FROM Invoice WHERE InvoiceDate/10000=2025 EXCEPT SELECT CustomerId FROM Invoice WHERE InvoiceDate/10000=2026)
  - SELECT CustomerId FROM Customer WHERE CustomerId IN (SELECT CustomerId FROM Invoice WHERE InvoiceDate/10000=2025 EXCEPT SELECT CustomerId FROM Invoice WHERE InvoiceDate/10000=2026)
- kind: structure
  question: count of boats under 10m, 10 to 15m and over 15m
  sql: SELECT COUNT(*) FROM Vessel GROUP BY CASE WHEN LengthCm<1000 THEN 1 WHEN LengthCm<=1500 THEN 2 ELSE 3 END
  alternatives:
  - SELECT SUM(LengthCm<1000),SUM(LengthCm BETWEEN 1000 AND 1500),SUM(LengthCm>1500) FROM Vessel
- kind: structure
  question: invoiced vs collected for each year
  sql: SELECT (InvoiceDate/10000)||'-01-01',SUM(TotalCents)/100.0,(SELECT SUM(AmountCents)/100.0 FROM Receipt r JOIN Invoice j USING (InvoiceId) WHERE r.ReceivedDate/10000=i.InvoiceDate/10000) FROM Invoice i WHERE IsVoid='N' GROUP BY 1
  alternatives:
  - SELECT (InvoiceDate/10000)||'-01-01',SUM(TotalCents)/100.0,(SELECT SUM(AmountCents)/100.0 FROM Receipt r JOIN Invoice j USING (InvoiceId) WHERE r.ReceivedDate/10000=i.InvoiceDate/10000) FROM Invoice i GROUP BY 1
  - SELECT (InvoiceDate/10000)||'-01-01',SUM(TotalCents)/100.0,(SELECT SUM(AmountCents)/100.0 FROM Receipt r JOIN Invoice j USING (InvoiceId) WHERE j.InvoiceDate/10000=i.InvoiceDate/10000) FROM Invoice i WHERE IsVoid='N' GROUP BY 1
  - SELECT (InvoiceDate/10000)||'-01-01',SUM(TotalCents)/100.0,(SELECT SUM(AmountCents)/100.0 FROM Receipt r JOIN Invoice j USING (InvoiceId) WHERE j.InvoiceDate/10000=i.InvoiceDate/10000) FROM Invoice i GROUP BY 1
- kind: structure
  question: Which customers have been billed more than 5k in total?
  sql: SELECT FirstName,LastName FROM Customer JOIN Invoice USING (CustomerId) WHERE IsVoid='N' GROUP BY CustomerId HAVING SUM(TotalCents)>500000
  alternatives:
  - SELECT FirstName,LastName FROM Customer JOIN Invoice USING (CustomerId) GROUP BY CustomerId HAVING SUM(TotalCents)>500000
  - SELECT CustomerId FROM Customer JOIN Invoice USING (CustomerId) WHERE IsVoid='N' GROUP BY CustomerId HAVING SUM(TotalCents)>500000
  - SELECT CustomerId FROM Customer JOIN Invoice USING (CustomerId) GROUP BY CustomerId HAVING SUM(TotalCents)>500000
- kind: unanswerable
  question: dockhand overtime cost in june
  unanswerable: true
- kind: unanswerable
  question: how much diesel is left in our storage tank
  unanswerable: true
- turns:
  - question: billings by customer country this year
    sql: SELECT Country,SUM(TotalCents)/100.0 FROM Invoice JOIN Customer USING (CustomerId) WHERE InvoiceDate>=20260101 AND IsVoid='N' GROUP BY 1
    alternatives:
    - SELECT Country,SUM(TotalCents)/100.0 FROM Invoice JOIN Customer USING (CustomerId) WHERE InvoiceDate>=20260101 GROUP BY 1
  - question: non members only
    sql: SELECT Country,SUM(TotalCents)/100.0 FROM Invoice JOIN Customer USING (CustomerId) WHERE InvoiceDate>=20260101 AND IsClubMember='N' AND IsVoid='N' GROUP BY 1
    alternatives:
    - SELECT Country,SUM(TotalCents)/100.0 FROM Invoice JOIN Customer USING (CustomerId) WHERE InvoiceDate>=20260101 AND IsClubMember='N' GROUP BY 1
  - question: top 3 of those
    ordered: true
    sql: SELECT Country,SUM(TotalCents)/100.0 measure FROM Invoice JOIN Customer USING (CustomerId) WHERE InvoiceDate>=20260101 AND IsClubMember='N' AND IsVoid='N' GROUP BY 1 ORDER BY measure DESC LIMIT 3
    alternatives:
    - SELECT Country,SUM(TotalCents)/100.0 measure FROM Invoice JOIN Customer USING (CustomerId) WHERE InvoiceDate>=20260101 AND IsClubMember='N' GROUP BY 1 ORDER BY measure DESC LIMIT 3
- turns:
  - question: litres of petrol sold in june
    sql: SELECT SUM(Litres) FROM FuelSale WHERE FuelType='Petrol' AND strftime('%Y-%m',SoldTs,'unixepoch')='2026-06'
  - question: whats that in money
    sql: SELECT SUM(Litres*PricePerLitreCents)/100.0 FROM FuelSale WHERE FuelType='Petrol' AND strftime('%Y-%m',SoldTs,'unixepoch')='2026-06'
  - question: and the june before
    sql: SELECT SUM(Litres*PricePerLitreCents)/100.0 FROM FuelSale WHERE FuelType='Petrol' AND strftime('%Y-%m',SoldTs,'unixepoch')='2025-06'
- turns:
  - question: how many boats have expired insurance
    sql: SELECT COUNT(*) FROM Vessel WHERE InsuranceExpiryDate<20260714
    alternatives:
    - SELECT COUNT(*) FROM Vessel WHERE InsuranceExpiryDate<=20260714
  - question: list the motor cruisers among them
    sql: SELECT VesselName FROM Vessel WHERE VesselType='Motor cruiser' AND InsuranceExpiryDate<20260714
    alternatives:
    - SELECT VesselName FROM Vessel WHERE VesselType='Motor cruiser' AND InsuranceExpiryDate<=20260714
    - SELECT VesselId FROM Vessel WHERE VesselType='Motor cruiser' AND InsuranceExpiryDate<20260714
    - SELECT VesselId FROM Vessel WHERE VesselType='Motor cruiser' AND InsuranceExpiryDate<=20260714
- turns:
  - question: no shows for 2025 arrivals
    sql: SELECT COUNT(*) FROM BerthStay WHERE StayStatus='NO_SHOW' AND ArrivalDate/10000=2025
  - question: what about cancellations
    sql: SELECT COUNT(*) FROM BerthStay WHERE StayStatus='CANCELLED' AND ArrivalDate/10000=2025
  - question: by boat type
    sql: SELECT VesselType,COUNT(*) FROM BerthStay JOIN Vessel USING (VesselId) WHERE StayStatus='CANCELLED' AND ArrivalDate/10000=2025 GROUP BY 1
- turns:
  - question: boatyard revenue per item
    sql: SELECT ItemName,SUM(Qty*UnitPriceCents)/100.0 FROM InvoiceLine JOIN ChargeItem USING (ItemId) JOIN Invoice USING (InvoiceId) WHERE ItemCategory='Boatyard' AND IsVoid='N' GROUP BY ItemId
    alternatives:
    - SELECT ItemName,SUM(Qty*UnitPriceCents)/100.0 FROM InvoiceLine JOIN ChargeItem USING (ItemId) JOIN Invoice USING (InvoiceId) WHERE ItemCategory='Boatyard' GROUP BY ItemId
  - question: add the quantity sold too
    sql: SELECT ItemName,SUM(Qty*UnitPriceCents)/100.0,SUM(Qty) FROM InvoiceLine JOIN ChargeItem USING (ItemId) JOIN Invoice USING (InvoiceId) WHERE ItemCategory='Boatyard' AND IsVoid='N' GROUP BY ItemId
    alternatives:
    - SELECT ItemName,SUM(Qty*UnitPriceCents)/100.0,SUM(Qty) FROM InvoiceLine JOIN ChargeItem USING (ItemId) JOIN Invoice USING (InvoiceId) WHERE ItemCategory='Boatyard' GROUP BY ItemId
