#include "host/online/admission.h"

#include "host/online/siphash.h"
#include "host/platform/random.h"

#include <SDL.h>

/* A datagram is four words. The first begins with two bytes that ENet never sends here.
 *
 * Request: mark, tag, proof of the code, the salt's upper half and the nonce.
 * Reply: mark, bits and verdict, salt, checksum. */
enum { WORDS = ADMISSION_SIZE / 8, NONCE_BITS = 32 };
static const uint64_t request_mark = 0x3f4e49334756ffff; /* "VG3IN?" */
static const uint64_t reply_mark = 0x214e49334756ffff;   /* "VG3IN!" */

static bool read_words(struct span datagram, uint64_t mark, uint64_t words[WORDS])
{
    for (int i = 0; i < WORDS; i++) {
        words[i] = vg3_take_number(&datagram, 8);
    }
    return !datagram.failed && datagram.size == 0 && words[0] == mark;
}

static void write_words(const uint64_t words[WORDS], unsigned char datagram[ADMISSION_SIZE])
{
    for (size_t i = 0; i < WORDS; i++) {
        const uint64_t word = SDL_SwapLE64(words[i]);
        memcpy(datagram + 8 * i, &word, sizeof word);
    }
}

static struct admission_code pack_code(const char *text)
{
    struct admission_code code = {0};
    for (int i = 0; i < MAX_CODE_LENGTH && text[i]; i++) {
        code.words[i / 8] |= (uint64_t)(unsigned char)text[i] << i % 8 * 8;
    }
    return code;
}

static uint64_t proof_of(const struct admission_code *code, uint64_t salt, uint64_t tag)
{
    return vg3_siphash((uint64_t[]){salt, tag}, code->words, SDL_arraysize(code->words));
}

/* The work depends on the guess, so each guess needs its own. */
static bool is_enough_work(uint64_t salt, const uint64_t request[WORDS], int bits)
{
    const uint64_t hash =
        vg3_siphash((uint64_t[]){salt, request[2]}, (uint64_t[]){request[1], request[3]}, 2);
    return bits == 0 || hash >> (64 - bits) == 0;
}

static uint64_t checksum_of(const uint64_t reply[WORDS], uint64_t tag)
{
    return vg3_siphash((uint64_t[]){tag, 0}, reply, WORDS - 1);
}

int vg3_admission_serve(struct admission_server *server, const char *code)
{
    *server = (struct admission_server){.code = pack_code(code)};
    return vg3_random_bytes(server->secret, sizeof server->secret);
}

enum admission_verdict vg3_admission_judge(struct admission_server *server, struct span request,
                                           uint64_t sender, uint64_t now,
                                           unsigned char reply[ADMISSION_SIZE])
{
    uint64_t words[WORDS];
    if (!read_words(request, request_mark, words)) {
        return ADMISSION_NONE;
    }
    const uint64_t tag = words[1];
    const uint64_t salt = vg3_siphash(server->secret, &sender, 1);
    const uint64_t penalty = server->calm_at > now ? server->calm_at - now : 0;
    const int bits =
        MIN(LEAST_WORK_BITS + (int)(penalty / WORK_DECAY_MILLISECONDS), MOST_WORK_BITS);
    /* A wrong salt means no guess, even if the work happens to be enough. */
    enum admission_verdict verdict = ADMISSION_WORK;
    if (words[3] >> NONCE_BITS == salt >> NONCE_BITS && is_enough_work(salt, words, bits)) {
        const bool is_right = words[2] == proof_of(&server->code, salt, tag);
        verdict = is_right ? ADMISSION_GRANTED : ADMISSION_WRONG_CODE;
    }
    if (verdict == ADMISSION_WRONG_CODE && bits < MOST_WORK_BITS) {
        server->calm_at = now + penalty + WORK_DECAY_MILLISECONDS;
    }
    uint64_t answer[WORDS] = {reply_mark, (uint64_t)bits << 8 | verdict, salt};
    answer[3] = checksum_of(answer, tag);
    write_words(answer, reply);
    return verdict;
}

int vg3_admission_join(struct admission_client *client, const char *code)
{
    *client = (struct admission_client){.code = pack_code(code)};
    return vg3_random_bytes(&client->tag, sizeof client->tag);
}

bool vg3_admission_request(struct admission_client *client, int tries,
                           unsigned char request[ADMISSION_SIZE])
{
    uint64_t words[WORDS] = {request_mark, client->tag};
    if (client->bits > 0) {
        words[2] = proof_of(&client->code, client->salt, client->tag);
    }
    for (; tries > 0; tries--, client->nonce++) {
        words[3] = client->salt >> NONCE_BITS << NONCE_BITS | client->nonce;
        if (is_enough_work(client->salt, words, client->bits)) {
            write_words(words, request);
            return true;
        }
    }
    return false;
}

enum admission_verdict vg3_admission_hear(struct admission_client *client, struct span reply)
{
    uint64_t words[WORDS];
    if (!read_words(reply, reply_mark, words) || words[3] != checksum_of(words, client->tag)) {
        return ADMISSION_NONE;
    }
    const uint8_t verdict = (uint8_t)words[1];
    client->salt = words[2];
    client->bits = SDL_clamp((uint8_t)(words[1] >> 8), MAX(client->bits, 1), MOST_WORK_BITS);
    return verdict <= ADMISSION_GRANTED ? verdict : ADMISSION_NONE;
}
