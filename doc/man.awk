# Makes man pages from public headers: one that shows each header whole, and one for each function
# from the comment above it. Run as: awk -v folder=FOLDER -v version=VERSION -f man.awk HEADER...

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return text ~ /^[.']/ ? "\\&" text : text
}

# `name` becomes italic, and a function's name bold.
function prose(text) {
    text = escaped(text)
    while (match(text, /`[^`]*`/))
        text = substr(text, 1, RSTART - 1) "\\fI" substr(text, RSTART + 1, RLENGTH - 2) "\\fP" \
               substr(text, RSTART + RLENGTH)
    gsub(/VG3_[a-z_]+/, "\\fB&\\fP", text)
    return text
}

function first_sentence(text) {
    gsub(/\n+/, " ", text)
    gsub(/`/, "", text)
    sub(/[.:]( .*|$)/, "", text)
    return escaped(text)
}

function begin_page(file, name, summary) {
    printf ".TH %s 3 \"\" \"vg3obj %s\" \"vg3obj manual\"\n.ad l\n.nh\n", name, version > file
    printf ".SH NAME\n%s \\- %s\n.SH SYNOPSIS\n.nf\n", name, first_sentence(summary) > file
    printf "#include <%s>\n", escaped(library == "vg3obj" ? "vgagames3.h" : library ".h") > file
}

function put_description(file, text,    lines, count, at) {
    printf ".PP\nBuild with \\fBpkg\\-config \\-\\-cflags \\-\\-libs %s\\fP.\n", escaped(library) > file
    print ".SH DESCRIPTION" > file
    count = split(text, lines, "\n")
    for (at = 1; at <= count; at++)
        print (lines[at] == "" ? ".PP" : prose(lines[at])) > file
}

function write_function(name,    file) {
    if (comment == "") {
        print FILENAME ": " name " has no comment" > "/dev/stderr"
        failed = 1
    }
    file = folder "/" name ".3"
    begin_page(file, name, comment)
    printf "\n%s.fi\n", declaration > file
    put_description(file, comment)
    print ".SH ERRORS" > file
    print prose("A call that fails changes nothing, and returns -1 or NULL unless it says otherwise.") > file
    print prose("VG3_errmsg(3) then has an errno value and a sentence.") > file
    printf ".SH SEE ALSO\n\\fB%s\\fP(3), for the types and the related calls\n", escaped(topic) > file
    close(file)
}

FNR == 1 {
    if (topic_file) close(topic_file)
    count = split(FILENAME, parts, "/")
    library = parts[count - 1]
    topic = library "-" substr(parts[count], 1, length(parts[count]) - 2)
    topic_file = folder "/" topic ".3"
    is_begun = in_api = 0
}

/^VGAG3_BEGIN_API$/ { in_api = 1; next }
/^VGAG3_END_API$/ { in_api = 0; print ".fi" > topic_file; next }
in_api { print escaped($0) > topic_file }

/^\/\*/ { comment = ""; in_comment = 1 }
in_comment {
    line = $0
    in_comment = !sub(/ *\*\/$/, "", line)
    sub(/^(\/| )\* ?/, "", line)
    comment = comment (comment == "" ? "" : "\n") line
    if (!in_comment && !is_begun) {
        is_begun = 1
        begin_page(topic_file, topic, comment)
        print ".fi" > topic_file
        put_description(topic_file, comment)
        print ".SH DECLARATIONS\n.nf" > topic_file
    }
    next
}

/^$/ { comment = declaration = ""; next }
in_api {
    declaration = declaration escaped($0) "\n"
    if (/;$/ && declaration !~ /[{#]/ && match(declaration, /VG3_[a-z0-9_]+\(/)) {
        write_function(substr(declaration, RSTART, RLENGTH - 1))
        comment = declaration = ""
    }
}

END { exit failed }
