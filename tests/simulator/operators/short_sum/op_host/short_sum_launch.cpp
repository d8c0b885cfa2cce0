namespace l0op
{
#error This file belongs to the aclnn library.
}
