do i = 1, n
    a(i, 1) = 1
end do
