#pragma once

#include "common/base/table.h"
