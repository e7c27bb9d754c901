! Under parallel, the gangs share a do concurrent out. If each ran all of it, the elements would be raised several times.
! targets: host cuda
! expect-output: 600 1
integer :: counts(30, 20)
counts = 0
!$acc parallel num_gangs(4) copy(counts)
do concurrent(i=1:30, j=1:20)
    counts(i, j) = counts(i, j) + 1
end do
!$acc end parallel
print '(i0, 1x, i0)', sum(counts), maxval(counts)
end
