#include "recipe/parse.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "recipe/lexer.h"

typedef struct {
    Lexer lexer;
    const RecipeContext *context;
    Program *program;
    Error *error;
} Parser;

static bool expect(Parser *parser, const char *text)
{
    return lexer_expect(&parser->lexer, text, parser->error);
}

/* Takes the current token as a string, and returns it for error positions. */
static Token take(Parser *parser, char text[BUFFER_NAME_SIZE])
{
    Token token = parser->lexer.token;
    snprintf(text, BUFFER_NAME_SIZE, "%.*s", token.length, token.text);
    lexer_next(&parser->lexer);
    return token;
}

static bool parse_declaration(Parser *parser)
{
    char name[BUFFER_NAME_SIZE];
    DType dtype = parser->context->dtype;
    if (!expect(parser, "<")) {
        return false;
    }
    Token token = take(parser, name);
    if (!token_is(&token, "T") && !dtype_find(name, &dtype)) {
        return FAIL_AT(&token, parser->error, "Unknown type \"%s\".", name);
    }
    if (!expect(parser, ">")) {
        return false;
    }
    do {
        Slot slot = NO_SLOT;
        token = take(parser, name);
        if (token.kind != TOKEN_NAME || program_find_buffer(parser->program, name) != NO_SLOT) {
            return FAIL_AT(&token, parser->error, "Expected a new name, not \"%s\".", name);
        }
        if (!program_add_buffer(parser->program, name, ROLE_TEMPORARY, dtype, "source", &slot,
                                parser->error)) {
            return false;
        }
    } while (lexer_accept(&parser->lexer, ","));
    return true;
}

static bool parse_tensor(Parser *parser, Slot *slot)
{
    char name[BUFFER_NAME_SIZE];
    Token token = take(parser, name);
    *slot = program_find_buffer(parser->program, name);
    return *slot != NO_SLOT || FAIL_AT(&token, parser->error, "Unknown tensor \"%s\".", name);
}

static bool parse_source(Parser *parser, Slot *slot)
{
    return expect(parser, ",") && parse_tensor(parser, slot);
}

static bool parse_scalar(Parser *parser, Instruction *instruction)
{
    if (!expect(parser, ",")) {
        return false;
    }
    DType own = parser->context->dtype;
    double tiny = value_to_double(1, own), sign = lexer_accept(&parser->lexer, "-") ? -1 : 1;
    int exponent = -ilogb(tiny);
    char text[BUFFER_NAME_SIZE], *end = NULL;
    Token token = take(parser, text);
    double number = strtod(text, &end);
    if (token_is(&token, "tiny")) {
        number = tiny;
    } else if (token_is(&token, "scale1") || token_is(&token, "scale2")) {
        number = ldexp(1, (exponent + token_is(&token, "scale1")) / 2);
    } else if (token.kind != TOKEN_NUMBER || *end) {
        return FAIL_AT(&token, parser->error, "Expected a number, not \"%s\".", text);
    }
    return value_from_double(sign * number, parser->program->buffers[instruction->dst].dtype,
                             "source", &instruction->scalar, parser->error);
}

/* Reads ", SCOPE::MODE" and gives the last token. */
static bool parse_mode(Parser *parser, const char *scope, Token *mode)
{
    if (!expect(parser, ",") || !expect(parser, scope) || !expect(parser, "::")) {
        return false;
    }
    *mode = parser->lexer.token;
    lexer_next(&parser->lexer);
    return true;
}

static bool parse_round_mode(Parser *parser, Instruction *instruction)
{
    Token mode;
    if (!parse_mode(parser, "RoundMode", &mode)) {
        return false;
    }
    for (RoundMode known = 0; known < ROUND_MODE_COUNT; known++) {
        if (token_is(&mode, round_mode_name(known))) {
            instruction->round_mode = known;
            return true;
        }
    }
    return FAIL_AT(&mode, parser->error, "Unknown RoundMode.");
}

static bool parse_compare_mode(Parser *parser, Instruction *instruction)
{
    Token mode;
    if (!parse_mode(parser, "CMPMODE", &mode)) {
        return false;
    }
    for (Operator known = 0; known < OP_COMPARISON_COUNT; known++) {
        if (token_is(&mode, compare_mode_name(known)) ||
            (token_is(&mode, "OP") && known == parser->context->op)) {
            instruction->op = known;
            return true;
        }
    }
    return FAIL_AT(&mode, parser->error, "Unknown CMPMODE.");
}

static bool parse_arguments(Parser *parser, Instruction *call)
{
    Token mode;
    switch (opcode_info(call->opcode)->form) {
    case FORM_SCALAR:
        return parse_source(parser, &call->a) && parse_scalar(parser, call);
    case FORM_UNARY:
        return parse_source(parser, &call->a);
    case FORM_FILL:
        return parse_scalar(parser, call);
    case FORM_CAST:
        return parse_source(parser, &call->a) && parse_round_mode(parser, call);
    case FORM_COMPARE:
        return parse_source(parser, &call->a) && parse_source(parser, &call->b) &&
               parse_compare_mode(parser, call);
    case FORM_SELECT:
        return parse_source(parser, &call->mask) && parse_source(parser, &call->a) &&
               parse_scalar(parser, call) && parse_mode(parser, "SELMODE", &mode);
    default:
        return parse_source(parser, &call->a) && parse_source(parser, &call->b);
    }
}

static bool parse_statement(Parser *parser)
{
    if (lexer_accept(&parser->lexer, "LocalTensor")) {
        return parse_declaration(parser);
    }
    char name[BUFFER_NAME_SIZE];
    Token token = take(parser, name);
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        if (token_is(&token, opcode_info(opcode)->name)) {
            Instruction call = instruction_make(opcode, NO_SLOT, NO_SLOT, NO_SLOT);
            call.op = parser->context->op;
            call.line = token.line;
            call.column = token.column;
            return expect(parser, "(") && parse_tensor(parser, &call.dst) &&
                   parse_arguments(parser, &call) && expect(parser, ")") &&
                   program_add_instruction(parser->program, &call, "source", parser->error);
        }
    }
    return FAIL_AT(&token, parser->error, "Unknown instruction \"%s\".", name);
}

bool recipe_parse(const char *text, const RecipeContext *context, Program *program, Error *error)
{
    Parser parser = {lexer_start(text), context, program, error};
    program_start(program, context->dtype, operator_output(context->op, context->dtype));
    bool parsed = true;
    while (parsed && parser.lexer.token.kind != TOKEN_END) {
        parsed = parse_statement(&parser) && expect(&parser, ";");
    }
    return parsed;
}
