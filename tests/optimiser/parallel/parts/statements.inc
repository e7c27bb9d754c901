b = a + 1
a = b * 2
c = c - 1
results(1) = sum(a)
do j = 2, m
    b(:, j) = mod(b(:, j - 1), 7) + b(:, j)
end do
do i = 1, n - 2
    q(i) = p(i) + i
end do
do j = 1, m - 2
    do i = 1, n
        temporary = a(i, j) + c(i, j)
        if (temporary > 90) kept = i * 100 + j
        c(i, j) = temporary
    end do
end do
do i = n, 1, -shift - 1
    b(i, 1) = carried
    carried = a(i, 2)
end do
do j = 1, m
    column = a(:, j) + j
    do i = 1, n
        a(i, j) = column(n + 1 - i)
    end do
end do
do j = 1, m
    pair = a(1:2, j) + j
    a(3, j) = pair(1) * pair(2)
end do
b(:, 1) = b(:, 1) + column + pair(1)
results(2) = maxval(b)
