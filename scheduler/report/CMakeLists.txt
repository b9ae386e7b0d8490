find_package(Boost REQUIRED CONFIG)

emosweep_library(report PUBLIC job PRIVATE metrics spec Boost::headers)
file(GLOB paper CONFIGURE_DEPENDS paper/*.cpp)
target_sources(report PRIVATE ${paper})
