create table product (sku varchar primary key, name varchar, cents int, grams int, stock int);
create table customer (email varchar primary key, points int);
create table purchase (id bigint auto_increment primary key, email varchar, sku varchar, quantity int, cents int, state varchar);
