# Stands in for the SDK's rules of this name. Runs make in each of PZCL_KERNEL_DIRS, and links TARGET against the
# simulator from CPPSRC (compiled with CCOPT) and CSRC (with COPT). INC_DIR, LIB_DIR, LIBS and LDOPT add options.
ACCC_PZSDK := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))/..)
ACCC_PREFIX := $(abspath $(ACCC_PZSDK)/../../..)

CCOPT ?= -O2
COPT ?= -O2
OBJ_DIR ?= obj

ACCC_INCLUDES = $(INC_DIR) -I$(ACCC_PZSDK)/inc -I$(ACCC_PREFIX)/include/accc
ACCC_CXX_OBJECTS = $(patsubst %,$(OBJ_DIR)/%.o,$(notdir $(CPPSRC)))
ACCC_C_OBJECTS = $(patsubst %,$(OBJ_DIR)/%.o,$(notdir $(CSRC)))

all: $(PZCL_KERNEL_DIRS) $(TARGET)

# accc's runtime writes the profile.
$(TARGET): $(ACCC_CXX_OBJECTS) $(ACCC_C_OBJECTS)
	$(if $(CPPSRC),$(CXX),$(CC)) $^ -o $@ $(LIB_DIR) $(LIBS) $(LDOPT) \
	    -L$(ACCC_PREFIX)/lib -Wl,-rpath,$(ACCC_PREFIX)/lib -Wl,--no-as-needed -laccc -lpzcl -pthread -lm

$(ACCC_CXX_OBJECTS): $(OBJ_DIR)/%.o: % | $(OBJ_DIR)
	$(CXX) $(CCOPT) $(ACCC_INCLUDES) -MMD -MP -c $< -o $@

$(ACCC_C_OBJECTS): $(OBJ_DIR)/%.o: % | $(OBJ_DIR)
	$(CC) $(COPT) $(ACCC_INCLUDES) -MMD -MP -c $< -o $@

$(OBJ_DIR):
	mkdir -p $@

$(PZCL_KERNEL_DIRS):
	$(MAKE) -C $@

clean:
	for folder in $(PZCL_KERNEL_DIRS); do $(MAKE) -C $$folder clean || exit; done
	rm -f $(TARGET) $(ACCC_CXX_OBJECTS) $(ACCC_C_OBJECTS) $(ACCC_CXX_OBJECTS:.o=.d) $(ACCC_C_OBJECTS:.o=.d)

.PHONY: all clean $(PZCL_KERNEL_DIRS)

-include $(ACCC_CXX_OBJECTS:.o=.d) $(ACCC_C_OBJECTS:.o=.d)
