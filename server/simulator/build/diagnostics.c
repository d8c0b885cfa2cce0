#include "simulator/build/diagnostics.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/arithmetic.h"
#include "core/base/utf8.h"
#include "simulator/build/tokens.h"
#include "simulator/contract/api_names.h"
#include "simulator/contract/signature.h"

enum {
    MAX_REPORTED = 4,
    LINE_SIZE = 2048,
    QUOTE_SIZE = 320,
};

typedef struct {
    char text[LINE_SIZE];
    const char *error, *note; /* the words after "error: " or "note: ", or NULL */
    SourceLine at;            /* zeroed unless it is in the user's files */
    bool in_our_headers;
} MessageLine;

/* One error, with what its context and its notes show. */
typedef struct {
    char text[LINE_SIZE];
    SourceLine at;
    bool outside_project; /* then `at` is the user's line that led there */
    bool notes_ours, notes_users;
} Diagnostic;

/* An error about a name that is not known has one of these. */
static const struct {
    const char *words;
    bool name_follows;
} unknown_name_phrases[] = {
    {" has no member named '", true}, {"' was not declared", false},
    {"' is not a member of", false},  {"' has not been declared", false},
    {"' in namespace '", false},      {"' does not name a t", false},
    {"' is not a namespace", false},  {"there are no arguments to '", true},
};

/* What g++ refuses although the chip's compiler accepts it, and limits of the sandbox. */
static const char *const compiler_limits[] = {
    "explicit specialization in non-namespace scope",
    "sorry, unimplemented",
    "designator order",
    "'asm'",
    "Permission denied",
};

static const char *const our_type_marks[] = {
    "AscendC::", "tilescope::", "gert::", "ge::", "ops::", "platform_ascendc::", "fe::", "'half'",
};

bool source_line_parse(const char *text, size_t length, SourceLine *at)
{
    const char *colon = memchr(text, ':', length);
    if (!colon || !isdigit((unsigned char)colon[1]) || colon - text >= SOURCE_PATH_SIZE) {
        return false;
    }
    *at = (SourceLine){.line = (int)(strtoul(colon + 1, NULL, 10) & INT32_MAX)};
    size_t used = 0;
    for (const char *part = text; part < colon;) {
        size_t size = strcspn(part, "/:");
        if (size == 2 && strncmp(part, "..", 2) == 0 && used > 0) {
            const char *slash = memrchr(at->file, '/', used - 1);
            used = slash ? (size_t)(slash - at->file) + 1 : 0;
        } else if (size != 1 || *part != '.') {
            memcpy(at->file + used, part, size + 1);
            used += size + 1;
        }
        part += size + 1;
    }
    memset(at->file + used - (used > 0), 0, SOURCE_PATH_SIZE - used + (used > 0));
    return true;
}

static const char *after(const char *text, const char *words)
{
    const char *found = strstr(text, words);
    return found ? found + strlen(words) : NULL;
}

static bool has_any(const char *text, const char *const *phrases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strstr(text, phrases[i])) {
            return true;
        }
    }
    return false;
}

static const char *read_line(const CompilerMessages *messages, const char *text, MessageLine *line)
{
    size_t length = strcspn(text, "\n");
    snprintf(line->text, sizeof line->text, "%.*s", (int)length, text);
    utf8_drop_cut_characters(line->text);
    line->note = after(line->text, ": note: ");
    line->error = line->note ? NULL : after(line->text, " error: ");
    line->error = line->error ? line->error : strstr(line->text, "sorry, unimplemented");
    line->in_our_headers = strncmp(text, messages->headers, strlen(messages->headers)) == 0;

    const char *place = line->text + strspn(line->text, " ");
    place += strncmp(place, "In file included ", 17) == 0 ? 17 : 0;
    place += strncmp(place, "from ", 5) == 0 ? 5 : 0;
    if (!source_line_parse(place, strlen(place), &line->at) ||
        !project_find(messages->project, line->at.file)) {
        line->at = (SourceLine){0};
    }
    return text + length + (text[length] == '\n');
}

/* Reads the next error and its notes. `context` is the user's line that the last context named,
 * since g++ does not repeat a context. Gives the rest of the text, or NULL if it has no error. */
static const char *read_diagnostic(const CompilerMessages *messages, const char *text,
                                   SourceLine *context, Diagnostic *diagnostic)
{
    MessageLine line = {0};
    for (bool has_context = false; !line.error;) {
        if (!*text) {
            return NULL;
        }
        text = read_line(messages, text, &line);
        has_context &= !strstr(line.text, ": In instantiation of ");
        if (line.at.line && (!has_context || line.error)) {
            *context = line.at;
            has_context = true;
        }
    }
    *diagnostic = (Diagnostic){.at = *context, .outside_project = !line.at.line};
    snprintf(diagnostic->text, sizeof diagnostic->text, "%s", line.error);
    const char *rest = text;
    while (*text) {
        text = read_line(messages, text, &line);
        if (line.error) {
            break;
        }
        if (line.note) {
            diagnostic->notes_ours |= line.in_our_headers;
            diagnostic->notes_users |= line.at.line && strncmp(line.note, "candidate", 9) == 0;
            rest = text;
        }
    }
    return rest;
}

/* Gives the last part of the name that the error calls unknown. */
static bool find_unknown_name(const char *text, char name[API_NAME_SIZE])
{
    for (size_t i = 0; i < COUNT_OF(unknown_name_phrases); i++) {
        const char *start = strstr(text, unknown_name_phrases[i].words), *end = start;
        if (!start) {
            continue;
        }
        if (unknown_name_phrases[i].name_follows) {
            start += strlen(unknown_name_phrases[i].words);
            end = start + strcspn(start, "'");
        }
        while (start > text && is_name_character(start[-1])) {
            start--;
        }
        snprintf(name, API_NAME_SIZE, "%.*s", (int)(end - start), start);
        return true;
    }
    return false;
}

static bool find_missing_header(const char *text, char path[SOURCE_PATH_SIZE])
{
    const char *end = strstr(text, ": No such file or directory");
    snprintf(path, SOURCE_PATH_SIZE, "%.*s", end ? (int)(end - text) : 0, text);
    return end != NULL;
}

/* `lacked` becomes the name of what Tilescope lacks, or is empty if that is not known. */
static bool is_not_modelled(const Diagnostic *diagnostic, char lacked[SOURCE_PATH_SIZE])
{
    const char *text = diagnostic->text;
    bool about_our_types = has_any(text, our_type_marks, COUNT_OF(our_type_marks));
    if (find_missing_header(text, lacked)) {
        return huawei_api_has_header(lacked);
    }
    if (!diagnostic->outside_project && find_unknown_name(text, lacked)) {
        bool is_member = about_our_types && strstr(text, " has no member named ");
        return huawei_api_has(lacked) || strncmp(lacked, "__", 2) == 0 ||
               (is_member && !strstr(text, "did you mean"));
    }
    return diagnostic->outside_project ||
           has_any(text, compiler_limits, COUNT_OF(compiler_limits)) ||
           (!diagnostic->notes_users && about_our_types) || diagnostic->notes_ours;
}

/* The compiler's words, without the prefix that the entry's name was given. */
static void quote_compiler(const char *text, char quote[QUOTE_SIZE])
{
    snprintf(quote, QUOTE_SIZE, "%.*s", (int)strcspn(text, "\n"), text);
    for (char *prefix; (prefix = strstr(quote, ENTRY_PREFIX));) {
        const char *rest = prefix + strlen(ENTRY_PREFIX);
        memmove(prefix, rest, strlen(rest) + 1);
    }
    utf8_drop_cut_characters(quote);
}

static void word_not_modelled(OperatorFinding *finding, const char *lacked, const char *quote)
{
    if (lacked[0]) {
        message_format(finding->message, MESSAGE_SIZE,
                       "Tilescope does not model %s, so it cannot build this operator.", lacked);
    } else {
        message_format(finding->message, MESSAGE_SIZE,
                       "This does not compile with g++ and Tilescope's version of Huawei's API, "
                       "but it may be right for CANN. The compiler says: %s",
                       quote);
    }
    if (strstr(quote, "?:")) {
        message_format(finding->fix, MESSAGE_SIZE,
                       "Give both sides of ?: the same type, as in `c ? h : half(0)`.");
    }
}

static void word_failure(OperatorFinding *finding, const char *type_name, const char *quote)
{
    if (type_name) {
        message_format(finding->message, MESSAGE_SIZE,
                       "The kernel does not compile for %s. The compiler says: %s", type_name,
                       quote);
    } else {
        message_format(finding->message, MESSAGE_SIZE,
                       "The code does not compile. The compiler says: %s", quote);
    }
    if (strstr(quote, ": No such file or directory")) {
        message_format(finding->fix, MESSAGE_SIZE,
                       "Check the header's name, and put the header inside the operator's folder.");
    }
}

static void add_finding(const CompilerMessages *messages, const Diagnostic *diagnostic,
                        const char *lacked, OperatorFindings *findings)
{
    char quote[QUOTE_SIZE];
    quote_compiler(diagnostic->text, quote);
    OperatorFinding *finding = report_finding(
        findings, lacked ? FAULT_NOT_MODELLED : FAULT_BUILD_FAILED,
        lacked ? SEVERITY_WARNING : SEVERITY_ERROR, diagnostic->at.file, diagnostic->at.line);
    if (finding && lacked) {
        word_not_modelled(finding, lacked, quote);
    } else if (finding) {
        word_failure(finding, messages->type_name, quote);
    }
}

/* The linker failed, or the compiler went past one of its limits. */
static void report_other_failure(const CompilerMessages *messages, OperatorFindings *findings)
{
    Diagnostic diagnostic = {0};
    const char *twice = strstr(messages->text, "multiple definition of");
    const char *text = twice ? twice : messages->text + strspn(messages->text, "\n");
    snprintf(diagnostic.text, sizeof diagnostic.text, "%.*s", (int)strcspn(text, ";\n"), text);
    if (twice) {
        add_finding(messages, &diagnostic, NULL, findings);
        return;
    }
    OperatorFinding *finding =
        report_finding(findings, FAULT_NOT_MODELLED, SEVERITY_WARNING, NULL, 0);
    if (finding) {
        message_format(finding->message, MESSAGE_SIZE,
                       "The compiler stopped without naming a line. The code may need more memory "
                       "or disk space than a build is allowed, or hold the chip's own assembly.");
    }
}

void diagnostics_report(const CompilerMessages *messages, OperatorFindings *findings)
{
    SourceLine context = {0};
    Diagnostic diagnostic;
    bool first_not_modelled = false;
    size_t reported = 0;
    for (const char *text = messages->text;
         reported < MAX_REPORTED &&
         (text = read_diagnostic(messages, text, &context, &diagnostic));) {
        if (strncmp(diagnostic.text, "ld returned", 11) == 0) {
            break;
        }
        char lacked[SOURCE_PATH_SIZE];
        bool not_modelled = is_not_modelled(&diagnostic, lacked);
        if (reported == 0) {
            first_not_modelled = not_modelled;
        } else if (not_modelled != first_not_modelled || (not_modelled && !lacked[0])) {
            continue;
        }
        add_finding(messages, &diagnostic, not_modelled ? lacked : NULL, findings);
        reported++;
    }
    if (reported == 0) {
        report_other_failure(messages, findings);
    }
}
