# Model-labelled.
today: 2026-04-09
questions:
  - kind: plain
    question: how many reefers do we have
    sql: SELECT COUNT(*) FROM vehicles WHERE isRefrigerated='true'
    alternatives:
    - SELECT COUNT(*) FROM vehicles WHERE isRefrigerated='true' AND status<>'retired'
  - kind: plain
    question: which trucks are in the workshop right now
    sql: SELECT registration FROM vehicles WHERE status='in workshop'
  - kind: plain
    question: active drivers with adr based in hamburg
    sql: SELECT firstName, lastName FROM drivers JOIN depots ON depotId=homeDepotId WHERE isActive='true' AND isAdrCertified='true' AND depotName='Hamburg'
  - kind: plain
    question: status of CN103580
    sql: SELECT status FROM shipments WHERE consignmentNo='CN103580'
  - kind: plain
    question: How many delivered consignments are missing a POD signature?
    sql: SELECT COUNT(*) FROM shipments WHERE status='delivered' AND podSignedBy IS NULL
  - kind: plain
    question: total value of open cliams
    sql: SELECT SUM(claimedAmount) FROM claims WHERE status='open'
  - kind: plain
    question: list the hazmat shipments heavier than 5000 kg
    sql: SELECT consignmentNo FROM shipments WHERE isHazardous='true' AND weightKg>5000 AND status<>'cancelled'
    alternatives:
    - SELECT consignmentNo FROM shipments WHERE isHazardous='true' AND weightKg>5000
    - SELECT shipmentId FROM shipments WHERE isHazardous='true' AND weightKg>5000 AND status<>'cancelled'
    - SELECT shipmentId FROM shipments WHERE isHazardous='true' AND weightKg>5000
  - kind: period
    question: deliveries last week
    sql: SELECT COUNT(*) FROM shipments WHERE deliveredAt >= '2026-03-30' AND deliveredAt < '2026-04-06'
    alternatives:
    - SELECT consignmentNo FROM shipments WHERE deliveredAt >= '2026-03-30' AND deliveredAt < '2026-04-06'
  - kind: period
    question: freight revenue ytd
    sql: SELECT SUM(freightCharge) FROM shipments WHERE bookedAt >= '2026-01-01' AND bookedAt < '2026-04-10' AND status<>'cancelled'
    alternatives:
    - SELECT SUM(freightCharge) FROM shipments WHERE bookedAt >= '2026-01-01' AND bookedAt < '2026-04-10'
    - SELECT SUM(freightCharge) FROM shipments WHERE deliveredAt >= '2026-01-01' AND deliveredAt < '2026-04-10' AND status<>'cancelled'
    - SELECT SUM(freightCharge) FROM shipments WHERE pickedUpAt >= '2026-01-01' AND pickedUpAt < '2026-04-10' AND status<>'cancelled'
  - kind: period
    question: how many km did the fleet do in h2 2025
    sql: SELECT SUM(distanceKm) FROM trips WHERE departedAt >= '2025-07-01' AND departedAt < '2026-01-01'
  - kind: period
    question: litres of diesel bought in the last 30 days
    sql: SELECT SUM(litres) FROM fuelPurchases WHERE purchasedAt >= '2026-03-10'
    alternatives:
    - SELECT SUM(litres) FROM fuelPurchases WHERE purchasedAt >= '2026-03-11'
  - kind: period
    question: whose licence runs out in the next 90 days
    sql: SELECT firstName, lastName FROM drivers WHERE licenceExpiryDate BETWEEN '2026-04-09' AND '2026-07-08'
    alternatives:
    - SELECT firstName, lastName FROM drivers WHERE licenceExpiryDate BETWEEN '2026-04-09' AND '2026-07-08' AND isActive='true'
  - kind: period
    question: number of trips that left munich between 1 dec and 19 dec 2025
    sql: SELECT COUNT(*) FROM trips JOIN depots ON depotId=originDepotId WHERE depotName='Munich' AND departedAt >= '2025-12-01' AND departedAt < '2025-12-20'
  - kind: period
    question: how many breakdowns have we had since septmber
    sql: SELECT COUNT(*) FROM maintenanceJobs WHERE jobType='breakdown' AND openedDate >= '2025-09-01'
  - kind: grain
    question: monthly bookings 2025
    sql: SELECT date(bookedAt,'start of month'), COUNT(*) FROM shipments WHERE bookedAt >= '2025-01-01' AND bookedAt < '2026-01-01' AND status<>'cancelled' GROUP BY 1
    alternatives:
    - SELECT date(bookedAt,'start of month'), COUNT(*) FROM shipments WHERE bookedAt >= '2025-01-01' AND bookedAt < '2026-01-01' GROUP BY 1
  - kind: grain
    question: toll spend by quarter
    sql: SELECT date(departedAt,'start of month','-'||((strftime('%m',departedAt)-1)%3)||' months'), SUM(tollCost) FROM trips GROUP BY 1
  - kind: grain
    question: trips per week since the start of february
    sql: SELECT date(departedAt,'-6 days','weekday 1'), COUNT(*) FROM trips WHERE departedAt >= '2026-02-01' GROUP BY 1
    alternatives:
    - SELECT date(departedAt,'-6 days','weekday 1'), COUNT(*) FROM trips WHERE departedAt >= '2026-02-02' GROUP BY 1
  - kind: grain
    question: departures by hour of day
    sql: SELECT CAST(strftime('%H',departedAt) AS INTEGER), COUNT(*) FROM trips GROUP BY 1
  - kind: grain
    question: How are pickups spread over the days of the week?
    sql: SELECT CASE strftime('%w',pickedUpAt) WHEN '0' THEN 'Sunday' WHEN '1' THEN 'Monday' WHEN '2' THEN 'Tuesday' WHEN '3' THEN 'Wednesday' WHEN '4' THEN 'Thursday' WHEN '5' THEN 'Friday' WHEN '6' THEN 'Saturday' END, COUNT(*) FROM shipments WHERE pickedUpAt IS NOT NULL GROUP BY 1
    alternatives:
    - SELECT CAST(strftime('%w',pickedUpAt) AS INTEGER), COUNT(*) FROM shipments WHERE pickedUpAt IS NOT NULL GROUP BY 1
  - kind: breakdown
    question: shipments, weight and revenue per service level
    sql: SELECT serviceLevel, COUNT(*), SUM(weightKg), SUM(freightCharge) FROM shipments GROUP BY 1
    alternatives:
    - SELECT serviceLevel, COUNT(*), SUM(weightKg), SUM(freightCharge) FROM shipments WHERE status<>'cancelled' GROUP BY 1
    - SELECT serviceLevel, COUNT(*), SUM(weightKg), SUM(freightCharge) FROM shipments WHERE status='delivered' GROUP BY 1
  - kind: breakdown
    question: fleet size by depot and truck type
    sql: SELECT depotName, vehicleType, COUNT(*) FROM vehicles JOIN depots USING (depotId) GROUP BY depotId, vehicleType
    alternatives:
    - SELECT depotName, vehicleType, COUNT(*) FROM vehicles JOIN depots USING (depotId) WHERE status<>'retired' GROUP BY depotId, vehicleType
    - SELECT depotName, vehicleType, COUNT(*) FROM vehicles JOIN depots USING (depotId) WHERE status='active' GROUP BY depotId, vehicleType
  - kind: breakdown
    question: pallets by comodity
    sql: SELECT commodity, SUM(palletCount) FROM shipmentItems JOIN shipments USING (shipmentId) GROUP BY 1
    alternatives:
    - SELECT commodity, SUM(palletCount) FROM shipmentItems JOIN shipments USING (shipmentId) WHERE status<>'cancelled' GROUP BY 1
    - SELECT commodity, SUM(palletCount) FROM shipmentItems JOIN shipments USING (shipmentId) WHERE status='delivered' GROUP BY 1
  - kind: breakdown
    question: deliveries by destination region last quarter
    sql: SELECT region, COUNT(*) FROM shipments JOIN depots ON depotId=destinationDepotId WHERE deliveredAt >= '2026-01-01' AND deliveredAt < '2026-04-01' GROUP BY 1
  - kind: breakdown
    question: claimed vs paid out for each claim reason
    sql: SELECT reason, SUM(claimedAmount), SUM(paidAmount) FROM claims GROUP BY 1
  - kind: computed
    question: what did we spend on fuel in march
    sql: SELECT SUM(litres*pricePerLitre) FROM fuelPurchases WHERE purchasedAt >= '2026-03-01' AND purchasedAt < '2026-04-01'
  - kind: computed
    question: tonnes delivered last year
    sql: SELECT SUM(weightKg)/1000.0 FROM shipments WHERE deliveredAt >= '2025-01-01' AND deliveredAt < '2026-01-01'
  - kind: computed
    question: median consignment weight
    sql: WITH w AS (SELECT weightKg, ROW_NUMBER() OVER (ORDER BY weightKg) AS position, COUNT(*) OVER () AS row_count FROM shipments) SELECT AVG(weightKg) FROM w WHERE position IN ((row_count+1)/2,(row_count+2)/2)
    alternatives:
    - WITH w AS (SELECT weightKg, ROW_NUMBER() OVER (ORDER BY weightKg) AS position, COUNT(*) OVER () AS row_count FROM shipments WHERE status<>'cancelled') SELECT AVG(weightKg) FROM w WHERE position IN ((row_count+1)/2,(row_count+2)/2)
  - kind: computed
    question: avg cost of a workshop job by make, parts plus labour
    sql: SELECT make, AVG(partsCost+labourCost) FROM maintenanceJobs JOIN vehicles USING (vehicleId) GROUP BY 1
    alternatives:
    - SELECT make, AVG(partsCost+labourCost) FROM maintenanceJobs JOIN vehicles USING (vehicleId) WHERE closedDate IS NOT NULL GROUP BY 1
  - kind: computed
    question: what do we charge per kg on express
    sql: SELECT SUM(freightCharge)/SUM(weightKg) FROM shipments WHERE serviceLevel='express' AND status<>'cancelled'
    alternatives:
    - SELECT SUM(freightCharge)/SUM(weightKg) FROM shipments WHERE serviceLevel='express'
    - SELECT AVG(freightCharge/weightKg) FROM shipments WHERE serviceLevel='express' AND status<>'cancelled'
    - SELECT AVG(freightCharge/weightKg) FROM shipments WHERE serviceLevel='express'
  - kind: duration
    question: avg hours from pickup to delivery by service level
    sql: SELECT serviceLevel, AVG((julianday(deliveredAt)-julianday(pickedUpAt))*24) FROM shipments WHERE deliveredAt IS NOT NULL GROUP BY 1
  - kind: duration
    question: how long do claims take to resolve on average
    sql: SELECT AVG(julianday(resolvedDate)-julianday(filedDate)) FROM claims WHERE resolvedDate IS NOT NULL
  - kind: duration
    question: average fleet age in years
    sql: SELECT AVG((julianday('2026-04-09')-julianday(inServiceDate))/365.25) FROM vehicles
    alternatives:
    - SELECT AVG((julianday('2026-04-09')-julianday(inServiceDate))/365.25) FROM vehicles WHERE status<>'retired'
    - SELECT AVG((julianday('2026-04-09')-julianday(inServiceDate))/365.25) FROM vehicles WHERE status='active'
    - SELECT AVG(CAST((julianday('2026-04-09')-julianday(inServiceDate))/365.25 AS INTEGER)) FROM vehicles
    - SELECT AVG(CAST((julianday('2026-04-09')-julianday(inServiceDate))/365.25 AS INTEGER)) FROM vehicles WHERE status<>'retired'
    - SELECT AVG(CAST((julianday('2026-04-09')-julianday(inServiceDate))/365.25 AS INTEGER)) FROM vehicles WHERE status='active'
  - kind: duration
    question: consignments delivered more than 2 days after the promised date this year
    sql: SELECT consignmentNo FROM shipments WHERE deliveredAt >= '2026-01-01' AND julianday(date(deliveredAt))-julianday(promisedDate)>2
    alternatives:
    - SELECT consignmentNo FROM shipments WHERE deliveredAt >= '2026-01-01' AND julianday(deliveredAt)-julianday(promisedDate)>2
    - SELECT COUNT(*) FROM shipments WHERE deliveredAt >= '2026-01-01' AND julianday(date(deliveredAt))-julianday(promisedDate)>2
    - SELECT COUNT(*) FROM shipments WHERE deliveredAt >= '2026-01-01' AND julianday(deliveredAt)-julianday(promisedDate)>2
    - SELECT shipmentId FROM shipments WHERE deliveredAt >= '2026-01-01' AND julianday(date(deliveredAt))-julianday(promisedDate)>2
    - SELECT shipmentId FROM shipments WHERE deliveredAt >= '2026-01-01' AND julianday(deliveredAt)-julianday(promisedDate)>2
  - kind: ratio
    question: on time delivery rate q1
    percent: true
    sql: SELECT 100.0*SUM(date(deliveredAt)<=promisedDate)/COUNT(*) FROM shipments WHERE deliveredAt IS NOT NULL AND deliveredAt >= '2026-01-01' AND deliveredAt < '2026-04-01'
    alternatives:
    - SELECT 100.0*SUM(date(deliveredAt)<=promisedDate)/COUNT(*) FROM shipments WHERE deliveredAt IS NOT NULL AND promisedDate >= '2026-01-01' AND promisedDate < '2026-04-01'
    - SELECT 100.0*SUM(date(deliveredAt)<=promisedDate)/COUNT(*) FROM shipments WHERE deliveredAt IS NOT NULL AND bookedAt >= '2026-01-01' AND bookedAt < '2026-04-01'
  - kind: ratio
    question: empty running % by origin depot
    percent: true
    sql: SELECT depotName, 100.0*SUM(emptyKm)/SUM(distanceKm) FROM trips JOIN depots ON depotId=originDepotId GROUP BY depotId
  - kind: ratio
    question: What share of our revenue comes from key accounts?
    percent: true
    sql: SELECT 100.0*SUM(CASE WHEN isKeyAccount='true' THEN freightCharge END)/SUM(freightCharge) FROM shipments JOIN customers USING (customerId)
    alternatives:
    - SELECT 100.0*SUM(CASE WHEN isKeyAccount='true' THEN freightCharge END)/SUM(freightCharge) FROM shipments JOIN customers USING (customerId) WHERE status<>'cancelled'
    - SELECT 100.0*SUM(CASE WHEN isKeyAccount='true' THEN freightCharge END)/SUM(freightCharge) FROM shipments JOIN customers USING (customerId) WHERE status='delivered'
  - kind: ratio
    question: cancelation rate for economy bookings
    percent: true
    sql: SELECT 100.0*SUM(status='cancelled')/COUNT(*) FROM shipments WHERE serviceLevel='economy'
  - kind: ranking
    question: top 10 customers by revenue last year
    ordered: true
    sql: SELECT customerName, SUM(freightCharge) FROM shipments JOIN customers USING (customerId) WHERE bookedAt >= '2025-01-01' AND bookedAt < '2026-01-01' AND status<>'cancelled' GROUP BY customerId ORDER BY 2 DESC LIMIT 10
    alternatives:
    - SELECT customerName, SUM(freightCharge) FROM shipments JOIN customers USING (customerId) WHERE bookedAt >= '2025-01-01' AND bookedAt < '2026-01-01' GROUP BY customerId ORDER BY 2 DESC LIMIT 10
    - SELECT customerName, SUM(freightCharge) FROM shipments JOIN customers USING (customerId) WHERE deliveredAt >= '2025-01-01' AND deliveredAt < '2026-01-01' AND status<>'cancelled' GROUP BY customerId ORDER BY 2 DESC LIMIT 10
    - SELECT customerName, SUM(freightCharge) FROM shipments JOIN customers USING (customerId) WHERE pickedUpAt >= '2025-01-01' AND pickedUpAt < '2026-01-01' AND status<>'cancelled' GROUP BY customerId ORDER BY 2 DESC LIMIT 10
  - kind: ranking
    question: 3 busiest lanes by number of trips
    ordered: true
    sql: SELECT o.depotName, d.depotName, COUNT(*) FROM trips t JOIN depots o ON o.depotId=t.originDepotId JOIN depots d ON d.depotId=t.destinationDepotId GROUP BY o.depotId, d.depotId ORDER BY 3 DESC LIMIT 3
  - kind: ranking
    question: who drove the most km this year
    sql: SELECT firstName, lastName, SUM(distanceKm) FROM trips JOIN drivers USING (driverId) WHERE departedAt >= '2026-01-01' GROUP BY driverId ORDER BY 3 DESC LIMIT 1
  - kind: ranking
    question: cheapest fuel supplier per litre
    sql: SELECT supplier, AVG(pricePerLitre) FROM fuelPurchases GROUP BY 1 ORDER BY 2 LIMIT 1
    alternatives:
    - SELECT supplier, SUM(litres*pricePerLitre)/SUM(litres) FROM fuelPurchases GROUP BY 1 ORDER BY 2 LIMIT 1
  - kind: ranking
    question: the truck with the highest maintenance spend at each depot
    sql: SELECT depotName, registration, spend FROM (SELECT depotName, registration, SUM(partsCost+labourCost) AS spend, RANK() OVER (PARTITION BY depotId ORDER BY SUM(partsCost+labourCost) DESC) AS position FROM maintenanceJobs JOIN vehicles USING (vehicleId) JOIN depots USING (depotId) GROUP BY vehicleId) WHERE position=1
  - kind: window
    question: cumulative km by month for 2025
    sql: SELECT date(departedAt,'start of month'), SUM(SUM(distanceKm)) OVER (ORDER BY date(departedAt,'start of month')) FROM trips WHERE departedAt >= '2025-01-01' AND departedAt < '2026-01-01' GROUP BY 1
  - kind: window
    question: mom % change in fuel spend during 2025
    percent: true
    sql: WITH m AS (SELECT date(purchasedAt,'start of month') AS month, SUM(litres*pricePerLitre) AS spend FROM fuelPurchases WHERE purchasedAt >= '2024-12-01' AND purchasedAt < '2026-01-01' GROUP BY 1), g AS (SELECT month, 100.0*(spend/LAG(spend) OVER (ORDER BY month)-1) AS growth FROM m) SELECT month, growth FROM g WHERE month >= '2025-01-01'
    alternatives:
    - WITH m AS (SELECT date(purchasedAt,'start of month') AS month, SUM(litres*pricePerLitre) AS spend FROM fuelPurchases WHERE purchasedAt >= '2025-01-01' AND purchasedAt < '2026-01-01' GROUP BY 1), g AS (SELECT month, 100.0*(spend/LAG(spend) OVER (ORDER BY month)-1) AS growth FROM m) SELECT month, growth FROM g WHERE month >= '2025-01-01'
    - WITH m AS (SELECT date(purchasedAt,'start of month') AS month, SUM(litres*pricePerLitre) AS spend FROM fuelPurchases WHERE purchasedAt >= '2025-01-01' AND purchasedAt < '2026-01-01' GROUP BY 1), g AS (SELECT month, 100.0*(spend/LAG(spend) OVER (ORDER BY month)-1) AS growth FROM m) SELECT month, growth FROM g WHERE growth IS NOT NULL
  - kind: window
    question: number of deliveries q1 this year vs q1 last year
    sql: SELECT date(deliveredAt,'start of year'), COUNT(*) FROM shipments WHERE (deliveredAt >= '2026-01-01' AND deliveredAt < '2026-04-01') OR (deliveredAt >= '2025-01-01' AND deliveredAt < '2025-04-01') GROUP BY 1
    alternatives:
    - SELECT SUM(deliveredAt >= '2026-01-01' AND deliveredAt < '2026-04-01'), SUM(deliveredAt >= '2025-01-01' AND deliveredAt < '2025-04-01') FROM shipments
  - kind: absence
    question: vehicles that have never been out on a trip
    sql: SELECT registration FROM vehicles WHERE vehicleId NOT IN (SELECT vehicleId FROM trips)
  - kind: absence
    question: customers who booked with us in 2025 but nothing so far this year
    sql: SELECT customerName FROM customers WHERE customerId IN (SELECT customerId FROM shipments WHERE bookedAt >= '2025-01-01' AND bookedAt < '2026-01-01' AND status<>'cancelled') AND customerId NOT IN (SELECT customerId FROM shipments WHERE bookedAt >= '2026-01-01' AND status<>'cancelled')
  - kind: structure
    question: how many trips under 300 km, 300-500 km and over 500
    sql: SELECT COUNT(*) FROM trips GROUP BY CASE WHEN distanceKm<300 THEN 1 WHEN distanceKm<=500 THEN 2 ELSE 3 END
    alternatives:
    - SELECT SUM(distanceKm<300), SUM(distanceKm BETWEEN 300 AND 500), SUM(distanceKm>500) FROM trips
  - kind: structure
    question: total revenue from alderwick foods including its subsidiaries
    sql: SELECT SUM(freightCharge) FROM shipments JOIN customers c USING (customerId) LEFT JOIN customers p ON p.customerId=c.parentCustomerId WHERE 'Alderwick Foods' IN (c.customerName, p.customerName)
    alternatives:
    - SELECT SUM(freightCharge) FROM shipments JOIN customers c USING (customerId) LEFT JOIN customers p ON p.customerId=c.parentCustomerId WHERE 'Alderwick Foods' IN (c.customerName, p.customerName) AND status<>'cancelled'
    - SELECT SUM(freightCharge) FROM shipments JOIN customers c USING (customerId) LEFT JOIN customers p ON p.customerId=c.parentCustomerId WHERE 'Alderwick Foods' IN (c.customerName, p.customerName) AND status='delivered'
  - kind: structure
    question: fuel cost next to maintenance cost for each vehicle type, 2025
    sql: WITH f AS (SELECT vehicleType, SUM(litres*pricePerLitre) AS fuel FROM fuelPurchases JOIN vehicles USING (vehicleId) WHERE purchasedAt >= '2025-01-01' AND purchasedAt < '2026-01-01' GROUP BY 1), m AS (SELECT vehicleType, SUM(partsCost+labourCost) AS maintenance FROM maintenanceJobs JOIN vehicles USING (vehicleId) WHERE openedDate >= '2025-01-01' AND openedDate < '2026-01-01' GROUP BY 1) SELECT vehicleType, fuel, maintenance FROM f JOIN m USING (vehicleType)
  - kind: unanswerable
    question: speeding fines per driver
    unanswerable: true
  - kind: unanswerable
    question: how much did we pay in driver overtime last month
    unanswerable: true
  - turns:
    - question: trips by origin depot last month
      sql: SELECT depotName, COUNT(*) FROM trips JOIN depots ON depotId=originDepotId WHERE departedAt >= '2026-03-01' AND departedAt < '2026-04-01' GROUP BY depotId
    - question: km instead
      sql: SELECT depotName, SUM(distanceKm) FROM trips JOIN depots ON depotId=originDepotId WHERE departedAt >= '2026-03-01' AND departedAt < '2026-04-01' GROUP BY depotId
    - question: only the top 3
      ordered: true
      sql: SELECT depotName, SUM(distanceKm) FROM trips JOIN depots ON depotId=originDepotId WHERE departedAt >= '2026-03-01' AND departedAt < '2026-04-01' GROUP BY depotId ORDER BY 2 DESC LIMIT 3
  - turns:
    - question: how many claims were filed in 2025
      sql: SELECT COUNT(*) FROM claims WHERE filedDate >= '2025-01-01' AND filedDate < '2026-01-01'
    - question: split that by reason
      sql: SELECT reason, COUNT(*) FROM claims WHERE filedDate >= '2025-01-01' AND filedDate < '2026-01-01' GROUP BY 1
    - question: and the year before?
      sql: SELECT reason, COUNT(*) FROM claims WHERE filedDate >= '2024-01-01' AND filedDate < '2025-01-01' GROUP BY 1
  - turns:
    - question: how many shipments did we deliver for brenmoor components this year
      sql: SELECT COUNT(*) FROM shipments JOIN customers USING (customerId) WHERE customerName='Brenmoor Components' AND deliveredAt >= '2026-01-01'
    - question: how many of those were late
      sql: SELECT COUNT(*) FROM shipments JOIN customers USING (customerId) WHERE customerName='Brenmoor Components' AND deliveredAt >= '2026-01-01' AND date(deliveredAt)>promisedDate
  - turns:
    - question: total maintenance cost by job type
      sql: SELECT jobType, SUM(partsCost+labourCost) FROM maintenanceJobs GROUP BY 1
    - question: just unplanned work
      sql: SELECT jobType, SUM(partsCost+labourCost) FROM maintenanceJobs WHERE isPlanned='false' GROUP BY 1
    - question: by make rather than job type
      sql: SELECT make, SUM(partsCost+labourCost) FROM maintenanceJobs JOIN vehicles USING (vehicleId) WHERE isPlanned='false' GROUP BY 1
  - turns:
    - question: how many agency drivers are active
      sql: SELECT COUNT(*) FROM drivers WHERE isAgency='true' AND isActive='true'
    - question: who are they
      sql: SELECT firstName, lastName FROM drivers WHERE isAgency='true' AND isActive='true'
