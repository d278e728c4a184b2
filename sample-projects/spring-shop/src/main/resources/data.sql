insert into product values ('TEA', 'Green tea', 500, 200, 40), ('POT', 'Tea pot', 3000, 1500, 3), ('CUP', 'Cup', 800, 300, 0);
insert into customer values ('new@example.com', 0), ('loyal@example.com', 1200);
