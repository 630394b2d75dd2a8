#include "host/online/online_options.h"

#include <stdlib.h>
#include <string.h>

bool vg3_online_read_address(struct online_options *options, const char *text)
{
    const char *colon = strchr(text, ':');
    const char *digits = colon ? colon + 1 : text;
    const size_t length = colon ? (size_t)(colon - text) : 0;
    char *end = NULL;
    const unsigned long port = strtoul(digits, &end, 10);
    if (*digits < '0' || *digits > '9' || *end || port > UINT16_MAX || length > MAX_HOST_LENGTH ||
        (colon && length == 0) || (options->role == ONLINE_JOIN && (!colon || port == 0))) {
        return false;
    }
    memcpy(options->host, text, length);
    options->host[length] = '\0';
    options->port = (uint16_t)port;
    return true;
}
