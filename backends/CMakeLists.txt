include(simulated.cmake)
