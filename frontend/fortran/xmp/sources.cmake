target_sources(accc_fortran_frontend PRIVATE
    xmp/assignments.c
    xmp/descriptions.c
    xmp/directives.c
    xmp/jumps.c
    xmp/lines.c
    xmp/loops.c
    xmp/mentions.c
    xmp/outline.c
    xmp/places.c
    xmp/variables.c
)
