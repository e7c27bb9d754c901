! options: -fxmp
subroutine uses(n, open_ended)
    implicit none
    integer :: n, i, open_ended(*), plain(4)
    integer :: dealt(8), early(8)
    integer, allocatable :: grown(:), paired(:)
    !$xmp nodes p(*)
    !$xmp template t(8), later(:)
    !$xmp distribute (cyclic) onto p :: t, later
    !$xmp align (i) with t(i) :: dealt, grown
    !$xmp align early(i) with later(i) ! expect-error: 'later' waits for 'template_fix', so 'early' must be allocatable
    !$xmp align paired(:) with t(:) ! expect-error: align it by index names
    integer count = 0 ! expect-warning: needs '::', which is assumed
    dealt(1:n) = 0 ! expect-error: this dimension of 'dealt' is cyclic
    count = sum(dealt) ! expect-warning: sees only the node's own part
    allocate (grown, source=plain) ! expect-error: 'allocate' must give all its bounds
    n = xmp_array_ndims(xmp_desc_of(plain), i) ! expect-error: 'plain' is neither nodes, a template nor an aligned array
    !$xmp barrier on p(dealt(1)) ! expect-error: a directive cannot read its elements
    !$xmp bcast (open_ended) ! expect-error: the size of 'open_ended' is not known
    associate (other => dealt) ! expect-error: it cannot have an associate name
    end associate
    do 10 i = 1, n
        if (i == 2) goto 10
10  if (i == 3) deallocate (grown) ! expect-error: it cannot both end a loop and be jumped to
end subroutine
