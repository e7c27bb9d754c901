! Statements for array_twins.f90. Each depends on those before it.
v(2:n) = v(1:n - 1)
v(n:1:-1) = v + 1
v = v - v(3)
v(order) = v * 2
w(0:n - 1) = v(order(order)) + [(real(k * k, 8), k = 1, n)]
v = [(v(n + 1 - k), k = 1, n)] + [w(2:3), 1.0_8, (w(k), -w(k), k = 1, 2), w(7:)]
order(order) = order(n:1:-1)
m(:, 2) = m(:, 2) + m(:, pick)
m(2, :) = m(:, 3)
m = transpose(m) + spread(v, 2, n)
m = matmul(m, m) / maxval(abs(m))
v = matmul(m, v) / 64 + matmul(w, m) / 64
w = sum(m, dim=1, mask=m > 0) + minval(m, 2) - dot_product(v, w) / norm2(v)
m = cshift(m, order - 4, 2) + eoshift(m, -2, v, 1)
m(1:4, 1:3) = reshape(v, [4, 3], pad=w(0:1), order=[2, 1])
v(5:4) = 1000
found(1:2) = maxloc(m)
found(3) = minloc(w, 1, mask=w > sum(w) / n)
found(4:7) = [count(m > 1), size(m(2::3, :)), lbound(w, 1), ubound(w(2:), 1)]
found(8) = merge(1, 0, any(v < 0) .and. .not. all(v < 0)) + product(order(:3)) + sum(table(order(1:2) / 4))
found(9:11) = [findloc(order, 7), findloc(m > 0, .true., back=.true.)]
found(12) = sum(findloc(m > 1, .false., dim=2, mask=m > 0)) + size(pack(m, m > 0))
w = unpack(pack(v, order > 3, w) * 2, order < 5, w)
cells%mass = v + cells%mass
cells(2:n)%place(2) = cells(1:n - 1)%place(2) + cells(2:n)%mass
cells(pick) = cell(v(1), [w(1), w(2)])
where (v > v(n:1:-1)) v = -v
where (w > sum(w) / n)
  w = -w
  where (v > 0)
    v = w(n - 1:0:-1)
  elsewhere
    v = 1
  end where
  where (v < 2) v = v + 3
elsewhere (v > 0)
  w = sqrt(v)
elsewhere
  w = sum(w)
end where
forall (k = 2:n - 1) v(k) = v(k - 1) + v(k + 1)
forall (k = 1:n, l = n:1:-2, m(l, k) > 0) m(k, l) = m(l, k) + k
forall (k = 1:n, w(k - 1) > 0)
  w(k - 1) = -k
  m(:, k) = m(:, k) + w(k - 1)
end forall
forall (k = 1:n)
  forall (l = 1:k) m(l, k) = m(l, k) * 2
end forall
