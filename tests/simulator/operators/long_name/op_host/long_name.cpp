// The name of this operator's attribute is longer than Tilescope can hold.
#include "register/op_def_registry.h"

namespace ops
{
class LongName : public OpDef
{
  public:
    explicit LongName(const char *name) : OpDef(name)
    {
        Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Attr("the_number_of_elements_that_each_core_takes_from_the_input_in_one_step")
            .AttrType(OPTIONAL)
            .Int(4);
    }
};

OP_ADD(LongName);
} // namespace ops
