-- A leisure marina: visiting boats' berth stays, invoices with lines, receipts and a fuel dock.
-- PascalCase names, no foreign keys, dates as YYYYMMDD integers, timestamps as Unix seconds, Y/N flags, money in cents.
CREATE TABLE Pontoon (PontoonId INTEGER PRIMARY KEY, PontoonName TEXT, Basin TEXT);
CREATE TABLE Berth (BerthId INTEGER PRIMARY KEY, BerthCode TEXT, PontoonId INTEGER, MaxLengthCm INTEGER, HasShorePower CHAR(1));
CREATE TABLE Port (PortId INTEGER PRIMARY KEY, PortName TEXT, DistanceNm INTEGER);
CREATE TABLE Customer (CustomerId INTEGER PRIMARY KEY, FirstName TEXT, LastName TEXT, Country TEXT, EmailAddr TEXT, IsClubMember CHAR(1), JoinDate INTEGER, ReferredByCustomerId INTEGER, ModifiedTs INTEGER);
CREATE TABLE Vessel (VesselId INTEGER PRIMARY KEY, VesselName TEXT, OwnerCustomerId INTEGER, VesselType TEXT, LengthCm INTEGER, YearBuilt INTEGER, InsuranceExpiryDate INTEGER);
CREATE TABLE BerthStay (StayId INTEGER PRIMARY KEY, VesselId INTEGER, BerthId INTEGER, BookedTs INTEGER, ArrivalDate INTEGER, DepartureDate INTEGER, NightlyRateCents INTEGER, BookingChannel TEXT, StayStatus TEXT, FromPortId INTEGER, NextPortId INTEGER, ModifiedTs INTEGER);
CREATE TABLE ChargeItem (ItemId INTEGER PRIMARY KEY, ItemName TEXT, ItemCategory TEXT, ListPriceCents INTEGER, UnitCostCents INTEGER);
CREATE TABLE Invoice (InvoiceId INTEGER PRIMARY KEY, InvoiceNo TEXT, CustomerId INTEGER, StayId INTEGER, InvoiceDate INTEGER, DueDate INTEGER, TotalCents INTEGER, IsVoid CHAR(1), ModifiedTs INTEGER);
CREATE TABLE InvoiceLine (InvoiceId INTEGER, LineNo INTEGER, ItemId INTEGER, Qty INTEGER, UnitPriceCents INTEGER, PRIMARY KEY (InvoiceId, LineNo));
CREATE TABLE Receipt (ReceiptId INTEGER PRIMARY KEY, InvoiceId INTEGER, ReceivedDate INTEGER, AmountCents INTEGER, PayMethod TEXT);
CREATE TABLE FuelSale (FuelSaleId INTEGER PRIMARY KEY, VesselId INTEGER, SoldTs INTEGER, FuelType TEXT, Litres INTEGER, PricePerLitreCents INTEGER, CostPerLitreCents INTEGER, IsSelfService CHAR(1));

CREATE TEMP TABLE Hashes (n INTEGER PRIMARY KEY, a, b, c, d, e, f, g, h);
WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n+1 FROM s WHERE n<12000), q(n,x) AS (SELECT n,(n*n*6007+n*130363)%999983 FROM s)
INSERT INTO Hashes SELECT n, x*2246822519%4294967296/65536, x*2654435761%4294967296/65536, x*668265263%4294967296/65536, x*3266489917%4294967296/65536, x*1597334677%4294967296/65536, x*374761393%4294967296/65536, x*2869860233%4294967296/65536, x*3812015801%4294967296/65536 FROM q;

INSERT INTO Pontoon VALUES (1,'Avocet','Inner'),(2,'Bittern','Inner'),(3,'Curlew','Inner'),(4,'Dunlin','Outer'),(5,'Egret','Outer');
INSERT INTO Berth SELECT n,char(65+(n-1)/16)||printf('%02d',(n-1)%16+1),(n-1)/16+1,1000+(n-1)/16*250,CASE WHEN a%5=0 THEN 'N' ELSE 'Y' END FROM Hashes WHERE n<=76;
INSERT INTO Port VALUES (1,'Saltreach',12),(2,'Port Ellery',27),(3,'Gullhaven',41),(4,'Kervannec',88),(5,'Marram Quay',19),(6,'Westerzand',134),(7,'Skerry Sound',63),(8,'Tolvenna',52);
INSERT INTO ChargeItem VALUES (1,'Visitor berth night','Berthing',4200,900),(2,'Shore power','Utilities',650,410),(3,'Laundry token','Facilities',500,120),(4,'Car parking','Facilities',800,50),(5,'Pump-out','Utilities',1800,600),(6,'Hull wash','Boatyard',9500,4300),(7,'Crane lift','Boatyard',24000,9800),(8,'Engine check','Boatyard',13000,8200),(9,'Mast stepping','Boatyard',31000,15000),(10,'Bike hire','Facilities',1400,300);
INSERT INTO Customer SELECT n,
 '["Alec","Birgit","Conor","Delphine","Erik","Fiona","Gaspard","Hanne","Ivor","Joke","Klaus","Lena","Marten","Niamh","Otto","Petra","Ronan","Saskia","Theo","Ursula","Victor","Wenna","Yann"]'->>((n-37*(n%45=0))*9%23),
 '["Aldous","Bakker","Carrow","Dufresne","Ekberg","Farrant","Goossens","Hallam","Ivers","Jansma","Kerrigan","Lemaire","Mertens","Norcott","Ostrow","Penhale","Quennell","Roux","Stroud","Trevail","Ulrich","Visser","Wray","Yelland","Ziegler","Ashby","Brandsma","Corlett","Dacre"]'->>((n-37*(n%45=0))*11%29),
 '["United Kingdom","United Kingdom","United Kingdom","United Kingdom","France","France","Netherlands","Netherlands","Ireland","Germany","Belgium"]'->>(c%11),
 CASE WHEN d%9>0 THEN 'skipper'||n||'@example.com' END,CASE WHEN e%4=0 THEN 'Y' ELSE 'N' END,strftime('%Y%m%d','2023-01-01','+'||(n*4+f%4)||' days'),CASE WHEN n>20 AND g%4=0 THEN 1+min(h%19,a%19) END,1783900800-h*60 FROM Hashes WHERE n<=320;
INSERT INTO Vessel SELECT n-400,('["Sea","Blue","Silver","Wild","Morning","Northern","Little","Lady","Salt","Summer","Red","Quiet","Lucky","Grey","Ocean","Island","Winter"]'->>(a%17))||' '||('["Otter","Heron","Mist","Spirit","Star","Dancer","Tern","Breeze","Pearl","Rover","Song","Petrel","Arrow","Gem","Swift","Drifter","Echo","Lark","Puffin"]'->>(b%19)),
 (n-401)*320/370+1,'["Sailing yacht","Sailing yacht","Sailing yacht","Sailing yacht","Motor cruiser","Motor cruiser","Motor cruiser","Catamaran","RIB"]'->>(c%9),CASE c%9 WHEN 8 THEN 520+d%350 ELSE 760+min(d%1230,e%1400) END,CASE WHEN f%20>0 THEN 1978+g%45 END,
 CASE WHEN h%25>0 THEN strftime('%Y%m%d','2026-06-01','+'||(f%400)||' days') END FROM Hashes WHERE n BETWEEN 401 AND 770;

CREATE TEMP TABLE StaySeed AS WITH dated AS (SELECT *,date('2024-01-01','+'||(a%1000)||' days') arrival FROM Hashes WHERE n BETWEEN 1001 AND 4700),
seasonal AS (SELECT *,1+min(c%1000,d%1300)*min(370,100+(a%1000)*28/100)/1000 vessel FROM dated WHERE b%100<('[20,22,35,55,75,90,100,100,70,45,25,22]'->>(substr(arrival,6,2)-1))+(substr(arrival,1,4)-2025)*6)
SELECT row_number() OVER (ORDER BY arrival,n) id,s.*,v.LengthCm,v.OwnerCustomerId,date(arrival,'+'||('[1,1,1,2,2,2,3,3,4,5,7,10,14]'->>(e%13))||' days') departure,'[1,1,1,2,2,2,3,3,4,5,7,10,14]'->>(e%13) nights,
 unixepoch(arrival)-(1+min(f%75,g%90))*86400+28800+h%43200 booked FROM seasonal s JOIN Vessel v ON v.VesselId=vessel WHERE vessel%29>0;
INSERT INTO BerthStay SELECT id,vessel,max(0,(LengthCm-751)/250)*16+1+id%CASE WHEN LengthCm>1750 THEN 11 ELSE 15 END,booked,strftime('%Y%m%d',arrival),strftime('%Y%m%d',departure),
 LengthCm*(CASE WHEN substr(arrival,6,2) BETWEEN '05' AND '09' THEN 38 ELSE 27 END+2*(substr(arrival,1,4)-2024))/500*50,'["Web","Web","Web","App","App","Phone","Agent"]'->>(g%7),
 CASE WHEN h%100<8 THEN 'CANCELLED' WHEN arrival>'2026-07-14' THEN 'BOOKED' WHEN h%100<11 THEN 'NO_SHOW' WHEN departure>'2026-07-14' THEN 'IN_PORT' ELSE 'DEPARTED' END,
 1+min(c/7%8,f/7%9),CASE WHEN d%6>0 THEN 1+e/13%8 END,booked+600 FROM StaySeed WHERE booked<unixepoch('2026-07-14');
INSERT INTO Invoice SELECT row_number() OVER (ORDER BY departure,id),NULL,OwnerCustomerId,id,DepartureDate,strftime('%Y%m%d',departure,'+30 days'),0,CASE WHEN f%43=0 THEN 'Y' ELSE 'N' END,unixepoch(departure)+600 FROM StaySeed JOIN BerthStay ON StayId=id WHERE StayStatus='DEPARTED';
INSERT INTO InvoiceLine SELECT InvoiceId,1,1,nights,NightlyRateCents FROM Invoice JOIN BerthStay USING (StayId) JOIN StaySeed ON id=StayId;
INSERT INTO InvoiceLine SELECT InvoiceId,1+row_number() OVER (PARTITION BY InvoiceId ORDER BY ItemId),ItemId,CASE WHEN ItemId IN (2,3,4,10) THEN 1+a%4 ELSE 1 END,ListPriceCents*CASE WHEN b%6=0 THEN 90 ELSE 100 END/100
 FROM Invoice CROSS JOIN ChargeItem CROSS JOIN Hashes ON n=(InvoiceId*11+ItemId)%11999+1 WHERE c%100<'[0,0,55,25,18,12,7,4,5,0,9]'->>ItemId;
UPDATE Invoice SET InvoiceNo='MI-'||(10000+InvoiceId),TotalCents=(SELECT sum(Qty*UnitPriceCents) FROM InvoiceLine l WHERE l.InvoiceId=Invoice.InvoiceId);
WITH settled AS (SELECT InvoiceId,x.b,k.n part,CASE WHEN x.c%9>0 THEN TotalCents WHEN k.n=1 THEN TotalCents/2 ELSE TotalCents-TotalCents/2 END amount,
 date(departure,'+'||(CASE WHEN x.d%3=0 THEN 0 ELSE min(x.e%60,x.f%75) END+(k.n-1)*18)||' days') received FROM Invoice JOIN StaySeed ON id=StayId JOIN Hashes x ON x.n=InvoiceId+5000 JOIN Hashes k ON k.n<=1+(x.c%9=0 AND x.g%5>0) WHERE IsVoid='N' AND x.a%30>0)
INSERT INTO Receipt SELECT row_number() OVER (ORDER BY received,InvoiceId),InvoiceId,strftime('%Y%m%d',received),amount,'["Card","Card","Card","Card","Bank transfer","Bank transfer","Cash","Direct debit"]'->>(b%8) FROM settled WHERE received<='2026-07-14';
WITH sales AS (SELECT *,unixepoch('2024-01-01')+a%925*86400+(7+b%6+c%7)*3600+d%3600 sold FROM Hashes WHERE n BETWEEN 8001 AND 11600)
INSERT INTO FuelSale SELECT row_number() OVER (ORDER BY sold,n),CASE WHEN f%8>0 THEN 1+g%(100+a%925*28/100) END,sold,CASE WHEN h%4=0 THEN 'Petrol' ELSE 'Diesel' END,15+min(c%320,d%400)/(1+(h%4=0)),
 152+(h%4=0)*24+a%925/45+a%925/30%4*2,121+(h%4=0)*20+a%925/55,CASE WHEN b/6%3=0 THEN 'Y' ELSE 'N' END FROM sales WHERE e%100<'[20,22,35,55,75,90,100,100,70,45,25,22]'->>(strftime('%m',sold,'unixepoch')-1);
UPDATE Customer SET JoinDate=min(JoinDate,FirstBookingDate) FROM (SELECT OwnerCustomerId,CAST(strftime('%Y%m%d',min(booked),'unixepoch') AS INTEGER) FirstBookingDate FROM StaySeed GROUP BY 1) WHERE OwnerCustomerId=CustomerId;
DROP TABLE StaySeed;
DROP TABLE Hashes;

CREATE VIEW vwInvoiceBalance AS SELECT i.InvoiceId,i.InvoiceNo,i.CustomerId,i.DueDate,i.TotalCents,coalesce(r.PaidCents,0) AS PaidCents,i.TotalCents-coalesce(r.PaidCents,0) AS BalanceCents FROM Invoice i LEFT JOIN (SELECT InvoiceId,sum(AmountCents) AS PaidCents FROM Receipt GROUP BY InvoiceId) r ON r.InvoiceId=i.InvoiceId WHERE i.IsVoid='N';
