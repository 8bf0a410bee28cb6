-- A road freight carrier: customer shipments travel on trips between depots; fuel, maintenance and claims are recorded separately.
-- camelCase names, some foreign keys undeclared, ISO dates and timestamps, kg and km, amounts in euros, 'true'/'false' text flags.
CREATE TABLE depots (depotId INTEGER PRIMARY KEY, depotName TEXT NOT NULL, region TEXT NOT NULL, dockCount INTEGER);
CREATE TABLE customers (customerId INTEGER PRIMARY KEY, customerName TEXT NOT NULL, industry TEXT, parentCustomerId INTEGER REFERENCES customers(customerId), isKeyAccount TEXT NOT NULL, paymentTermsDays INTEGER, onboardedDate TEXT, updatedAt TEXT);
CREATE TABLE drivers (driverId INTEGER PRIMARY KEY, firstName TEXT, lastName TEXT, homeDepotId INTEGER, hireDate TEXT, licenceExpiryDate TEXT, isAdrCertified TEXT, isAgency TEXT, isActive TEXT, updatedAt TEXT);
CREATE TABLE vehicles (vehicleId INTEGER PRIMARY KEY, registration TEXT UNIQUE, vehicleType TEXT, make TEXT, maxPayloadKg INTEGER, depotId INTEGER REFERENCES depots(depotId), isRefrigerated TEXT, inServiceDate TEXT, nextInspectionDate TEXT, status TEXT);
CREATE TABLE trips (tripId INTEGER PRIMARY KEY, driverId INTEGER REFERENCES drivers(driverId), vehicleId INTEGER, originDepotId INTEGER REFERENCES depots(depotId), destinationDepotId INTEGER REFERENCES depots(depotId), departedAt TEXT, arrivedAt TEXT, distanceKm INTEGER, emptyKm INTEGER, tollCost REAL);
CREATE TABLE shipments (shipmentId INTEGER PRIMARY KEY, consignmentNo TEXT UNIQUE, customerId INTEGER NOT NULL REFERENCES customers(customerId), tripId INTEGER, originDepotId INTEGER, destinationDepotId INTEGER, serviceLevel TEXT, status TEXT, bookedAt TEXT, pickedUpAt TEXT, promisedDate TEXT, deliveredAt TEXT, weightKg INTEGER, freightCharge REAL, isHazardous TEXT, podSignedBy TEXT, updatedAt TEXT);
CREATE TABLE shipmentItems (shipmentItemId INTEGER PRIMARY KEY, shipmentId INTEGER NOT NULL REFERENCES shipments(shipmentId), commodity TEXT, palletCount INTEGER, kgPerPallet INTEGER);
CREATE TABLE fuelPurchases (fuelPurchaseId INTEGER PRIMARY KEY, vehicleId INTEGER, purchasedAt TEXT, supplier TEXT, litres REAL, pricePerLitre REAL);
CREATE TABLE maintenanceJobs (maintenanceJobId INTEGER PRIMARY KEY, vehicleId INTEGER REFERENCES vehicles(vehicleId), jobType TEXT, openedDate TEXT, closedDate TEXT, partsCost REAL, labourCost REAL, isPlanned TEXT);
CREATE TABLE claims (claimId INTEGER PRIMARY KEY, shipmentId INTEGER, reason TEXT, status TEXT, filedDate TEXT, resolvedDate TEXT, claimedAmount REAL, paidAmount REAL);

CREATE TEMP TABLE hashes (n INTEGER PRIMARY KEY, a, b, c, d, e, f);
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<3600)
INSERT INTO hashes SELECT n, (n+71)*(n+13)*2654435761%1000003, (n+29)*(n+97)*2246822519%999983, (n+53)*(n+7)*3266489917%999979, (n+11)*(n+89)*668265263%999961, (n+41)*(n+67)*374761393%999959, (n+83)*(n+19)*1597334677%999953 FROM s;

INSERT INTO depots VALUES (1,'Hamburg','North',24),(2,'Cologne','West',20),(3,'Munich','South',16),(4,'Leipzig','East',12),(5,'Bremen','North',8),(6,'Stuttgart','South',10),(7,'Dortmund','West',9),(8,'Dresden','East',6);
INSERT INTO customers SELECT n,
 json_extract('["Alderwick","Brenmoor","Corvale","Dunhollow","Elmsreach","Farrowby","Glenmarrow","Halvorn","Istrel","Jorvane","Kelbrook","Lunmere","Marwenna"]','$['||((n-1)%13)||']')||' '||json_extract('["Foods","Components","Chemicals","Stores","Timber"]','$['||((n-1)%5)||']'),
 CASE WHEN n%17>0 THEN json_extract('["Food & Beverage","Automotive","Chemicals","Retail","Construction"]','$['||((n-1)%5)||']') END,
 CASE WHEN n IN (14,27,40) THEN 1 WHEN n IN (15,28) THEN 2 WHEN n=17 THEN 4 END, iif(n<5 OR a%9=0,'true','false'), 15*(1+b%4),
 iif(n>60,date('2025-11-01','+'||(c%150)||' days'),date('2019-01-01','+'||(c%1700)||' days')), datetime('2026-04-01','-'||d||' seconds') FROM hashes WHERE n<=65;
INSERT INTO drivers SELECT n,
 json_extract('["Jonas","Marek","Petra","Emre","Lukas","Ilona","Tomas","Greta","Radu","Sven","Nadia"]','$['||(n%11)||']'),
 json_extract('["Falkner","Wozny","Brandl","Aydin","Kessel","Moraru","Lindt","Oster","Havlik","Reuter","Sommer","Tiedke","Varga"]','$['||(n%13)||']'),
 1+min(a%8,b%10), iif(n>46,date('2026-03-01','+'||(c%35)||' days'),date('2012-01-01','+'||(c%4200)||' days')), date('2026-04-15','+'||(d%800)||' days'),
 iif(e%5<2,'true','false'), iif(f%5=0,'true','false'), iif(n%9=8,'false','true'), datetime('2026-04-01','-'||e||' seconds') FROM hashes WHERE n<=49;
UPDATE drivers SET firstName='Marek', lastName='Wozny' WHERE driverId=30;
INSERT INTO vehicles SELECT n, printf('FR-%d',1000+n*37), CASE WHEN n%6=0 THEN 'box truck' WHEN n%3=1 THEN 'rigid' ELSE 'articulated' END,
 json_extract('["Norvik","Norvik","Taldor","Ostrand","Veltra"]','$['||(a%5)||']'), CASE WHEN n%6=0 THEN 9000 WHEN n%3=1 THEN 15000 ELSE 24000 END,
 1+min(b%8,c%10), iif(d%4=0,'true','false'), iif(n>34,date('2026-03-01','+'||(e%30)||' days'),date('2016-01-01','+'||(e%2800)||' days')), date('2026-03-25','+'||(f%240)||' days'),
 CASE WHEN n IN (7,19,23) THEN 'in workshop' WHEN n IN (13,31) THEN 'retired' ELSE 'active' END FROM hashes WHERE n<=37;

WITH t AS (SELECT *, 1+min(a%8,a/8%11) AS origin, datetime('2023-10-09','+'||(n*(5400-n)*913/6480000)||' days','+'||(240+min(b%960,c%1100))||' minutes') AS departure FROM hashes WHERE n<=1800),
 u AS (SELECT *, 1+(origin+min(d%7,d/7%9))%8 AS destination, 1+min(e%46,e/46%70) AS driver, 1+min(f%34,f/34%50) AS vehicle FROM t),
 v AS (SELECT *, 140+(origin*destination*67+(origin+destination)*41)%520+b/960%35 AS km FROM u)
INSERT INTO trips SELECT n, iif(driver%9=8 AND n>1000,driver-1,driver), iif(vehicle IN (13,31) AND n>1100,vehicle+1,vehicle), origin, destination,
 iif(n=1800,'2026-04-09 05:10:00',departure), CASE WHEN n<1800 THEN datetime(departure,'+'||(km*60/(55+e/3220%20)+30)||' minutes') END, km, iif(c/1100%3=0,0,km*(f/1700%(25+origin*3))/100), km*(14+d/63%9)/100.0 FROM v;
UPDATE trips SET arrivedAt=NULL WHERE arrivedAt>='2026-04-09';

WITH s AS (SELECT h.*, t.*, CASE WHEN b%10<2 THEN 'express' WHEN b%10<8 THEN 'standard' ELSE 'economy' END AS service,
 CASE WHEN c%25=0 THEN 'cancelled' WHEN n>3584 THEN 'booked' WHEN n>3574 THEN 'in transit' ELSE 'delivered' END AS state
 FROM hashes h JOIN trips t ON t.tripId=min(1800,(n+1+f%3)/2))
INSERT INTO shipments SELECT n, 'CN'||(100000+n), 1+min(a%60,a/60%60,a/3600%90), CASE WHEN state IN ('delivered','in transit') THEN tripId END, originDepotId, destinationDepotId, service, state,
 datetime(date(departedAt),'-'||(1+d%4)||' days','+'||(420+d/4%660)||' minutes'),
 CASE WHEN state IN ('delivered','in transit') THEN datetime(departedAt,'-'||(30+e%150)||' minutes') END,
 date(departedAt,'+'||(CASE service WHEN 'express' THEN 1 WHEN 'standard' THEN 2 ELSE 4 END)||' days'),
 CASE WHEN state='delivered' THEN min('2026-04-08 17:40:00',datetime(arrivedAt,'+'||(40+e/150%(CASE service WHEN 'express' THEN 800 WHEN 'standard' THEN 1900 ELSE 3800 END)+iif(f/3%100<6+originDepotId,2200+b/10%4000,0))||' minutes')) END,
 0, 0, iif(c/25%12=0,'true','false'),
 CASE WHEN state='delivered' AND f/300%30>0 THEN json_extract('["A. Roth","K. Imhof","M. Dorn","S. Pohl","T. Ebner"]','$['||(d/2640%5)||']') END, departedAt FROM s;
INSERT INTO shipmentItems (shipmentId,commodity,palletCount,kgPerPallet)
SELECT s.n, json_extract('["Packaged food","Beverages","Machine parts","Building materials","Paper","Electronics","Solvents","Furniture"]','$['||min(h.a%8,h.b%11)||']'), 1+h.c%5, 120+h.d%640
FROM hashes s JOIN hashes k ON k.n<=3 AND k.n<=1+(s.e/7%5>2)+(s.e/7%5>3) JOIN hashes h ON h.n=1+(s.n*7+k.n*1201)%3600 ORDER BY s.n,k.n;
CREATE INDEX idxShipmentItemsShipmentId ON shipmentItems(shipmentId);
UPDATE shipments SET weightKg=(SELECT SUM(palletCount*kgPerPallet) FROM shipmentItems i WHERE i.shipmentId=shipments.shipmentId);
UPDATE shipments SET freightCharge=(16000+weightKg*(CASE serviceLevel WHEN 'express' THEN 24 WHEN 'standard' THEN 17 ELSE 13 END)+(SELECT d%19000 FROM hashes WHERE n=shipmentId)+shipmentId*2)/100.0;

INSERT INTO fuelPurchases SELECT n, vehicleId, datetime(departedAt,'-'||(10+c%90)||' minutes'), json_extract('["Depot pump","Depot pump","Roadfuel","Tankora","Dieselux"]','$['||(e/11%5)||']'),
 distanceKm*(240+vehicleId%7*10+f/13%70)/100/10.0, (1480+n/12+a/17%170)/1000.0 FROM trips JOIN hashes ON n=tripId;
WITH m AS (SELECT *, date('2023-10-09','+'||(n*912/420)||' days') AS opened, 1+min(c%34,d%45) AS vehicle, min(a%6,b%8) AS kind FROM hashes WHERE n<=420)
INSERT INTO maintenanceJobs SELECT n, CASE WHEN n>417 THEN json_extract('[7,19,23]','$['||(n-418)||']') WHEN vehicle IN (13,31) AND n>230 THEN vehicle+1 ELSE vehicle END,
 json_extract('["service","tyres","brakes","inspection","breakdown","bodywork"]','$['||kind||']'), opened, CASE WHEN n<=417 THEN date(opened,'+'||(e%(3+kind))||' days') END,
 (2000+f%(50000+kind*30000))/100.0, (8000+e/9%60000)/100.0, iif(kind IN (0,3) OR (kind<3 AND d/45%2=0),'true','false') FROM m;
WITH c AS (SELECT *, date(deliveredAt,'+'||(1+a/7%9)||' days') AS filed, date(deliveredAt,'+'||(14+b/13%70)||' days') AS resolved FROM shipments JOIN hashes ON n=shipmentId WHERE status='delivered' AND d/31%17=0),
 r AS (SELECT *, CASE WHEN resolved>'2026-04-09' OR e/5%25=0 THEN 'open' WHEN f/7%4=0 THEN 'rejected' ELSE 'paid' END AS state FROM c WHERE filed<='2026-04-09')
INSERT INTO claims (shipmentId,reason,status,filedDate,resolvedDate,claimedAmount,paidAmount)
SELECT n, json_extract('["damage","damage","damage","shortage","shortage","delay","temperature"]','$['||(c/3%7)||']'), state, filed, iif(state='open',NULL,resolved), (6000+e%150000)/100.0,
 CASE state WHEN 'paid' THEN (6000+e%150000)*(50+a%51)/100/100.0 WHEN 'rejected' THEN 0 END FROM r ORDER BY filed,n;
DROP TABLE hashes;

CREATE VIEW vwDepotMonthlyTrips AS
SELECT d.depotName, date(t.departedAt,'start of month') AS monthStart, COUNT(*) AS tripCount, SUM(t.distanceKm) AS totalKm
FROM trips t JOIN depots d ON d.depotId=t.originDepotId GROUP BY d.depotId, monthStart;
