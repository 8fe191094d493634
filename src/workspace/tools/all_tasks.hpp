#pragma once

// The Task of each row of the ToolInputs.
#include "workspace/tools/compare.hpp"
#include "workspace/tools/export.hpp"
#include "workspace/tools/flood.hpp"
#include "workspace/tools/measure.hpp"
#include "workspace/tools/probe.hpp"
#include "workspace/tools/viewshed.hpp"
