/* The parts of online play that need no socket. */
#include "suite.h"

#include "host/app/text_field.h"
#include "host/online/admission.h"
#include "host/online/packets.h"
#include "host/online/siphash.h"
#include "host/online/transfer.h"
#include "host/online/transport.h"

#include <limits.h>
#include <zstd.h>

static int random_below(int limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)((state >> 33) % (uint64_t)limit);
}

static struct span span_of(const struct buffer *buffer)
{
    return (struct span){buffer->items, .size = buffer->count};
}

/* The key and the messages are the bytes 0, 1, 2 and so on. */
START_TEST(siphash_has_the_reference_values)
{
    const uint64_t counting[] = {0x0706050403020100, 0x0f0e0d0c0b0a0908};
    ck_assert_uint_eq(vg3_siphash(counting, counting, 0), 0x726fdb47dd0e0e31);
    ck_assert_uint_eq(vg3_siphash(counting, counting, 1), 0x93f5f5799a932462);
    ck_assert_uint_eq(vg3_siphash(counting, counting, 2), 0x3f2acc7f57c29bdb);
}
END_TEST

static struct admission_server server;
static unsigned char request[ADMISSION_SIZE];

static enum admission_verdict judge(uint64_t sender, uint64_t now, unsigned char *reply)
{
    return vg3_admission_judge(&server, (struct span){request, .size = sizeof request}, sender, now,
                               reply);
}

static enum admission_verdict apply(struct admission_client *client, const char *code, uint64_t now)
{
    ck_assert_int_eq(vg3_admission_join(client, code), 0);
    enum admission_verdict verdict = ADMISSION_WORK;
    while (verdict == ADMISSION_WORK) {
        unsigned char reply[ADMISSION_SIZE];
        ck_assert(vg3_admission_request(client, INT_MAX, request));
        judge(1, now, reply);
        verdict = vg3_admission_hear(client, (struct span){reply, .size = sizeof reply});
    }
    return verdict;
}

START_TEST(wrong_guesses_raise_the_work_for_a_while)
{
    struct admission_client client;
    ck_assert_int_eq(vg3_admission_serve(&server, "sesame"), 0);
    const char *const guesses[] = {"sesam", "sesame ", "Sesame", "s"};
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(apply(&client, guesses[i], 0), ADMISSION_WRONG_CODE);
        ck_assert_int_eq(client.bits, LEAST_WORK_BITS + i);
    }
    ck_assert_int_eq(apply(&client, "sesame", 0), ADMISSION_GRANTED);
    ck_assert_int_eq(apply(&client, "sesame", 4ULL * WORK_DECAY_MILLISECONDS), ADMISSION_GRANTED);
    ck_assert_int_eq(client.bits, LEAST_WORK_BITS);
}
END_TEST

START_TEST(a_request_counts_only_unchanged_and_from_its_address)
{
    struct admission_client client;
    unsigned char reply[ADMISSION_SIZE];
    ck_assert_int_eq(vg3_admission_serve(&server, "sesame"), 0);
    ck_assert_int_eq(apply(&client, "sesame", 0), ADMISSION_GRANTED);
    ck_assert_int_eq(judge(2, 0, reply), ADMISSION_WORK);
    ck_assert_int_eq(judge(1, 0, reply), ADMISSION_GRANTED);
    for (size_t at = 0; at < ADMISSION_SIZE; at++) {
        reply[at] ^= 1;
        ck_assert_int_eq(vg3_admission_hear(&client, (struct span){reply, .size = sizeof reply}),
                         ADMISSION_NONE);
        reply[at] ^= 1;
    }
    for (size_t at = 0; at < 24; at++) { /* all but the nonce */
        request[at] ^= 1;
        ck_assert_int_ne(judge(1, 0, reply), ADMISSION_GRANTED);
        request[at] ^= 1;
    }
}
END_TEST

START_TEST(inputs_come_back_as_far_as_they_fit)
{
    static struct packet sent = {.kind = PACKET_INPUTS}, read;
    struct inputs *inputs = &sent.inputs;
    struct seat_input input = {0};
    *inputs = (struct inputs){_i % 4, 1 + random_below(MAX_INPUTS), .first = 70000};
    const int calm = 1 + _i % 7 * 20;
    for (int i = 0; i < inputs->count; i++) {
        for (int n = random_below(calm) ? 0 : random_below(1 + _i * 4); n > 0; n--) {
            input.bytes[random_below(SEAT_INPUT_SIZE)] = (uint8_t)random_below(256);
        }
        inputs->items[i] = input;
        inputs->is_absent[i] = i > 0 && inputs->is_absent[i - 1] != !random_below(4 * calm);
    }
    struct buffer bytes = {0};
    vg3_packet_write(&sent, &bytes);
    ck_assert(bytes.count <= MAX_MESSAGE_SIZE && vg3_packet_read(&read, span_of(&bytes)));
    ck_assert(read.inputs.seat == inputs->seat && read.inputs.first == inputs->first);
    ck_assert(read.inputs.count == inputs->count ||
              bytes.count + 1 + 2 * sizeof input > MAX_MESSAGE_SIZE);
    for (int i = 0; i < read.inputs.count; i++) {
        ck_assert(read.inputs.is_absent[i] == inputs->is_absent[i]);
        ck_assert(inputs->is_absent[i] ||
                  memcmp(&read.inputs.items[i], &inputs->items[i], sizeof input) == 0);
    }
    free(bytes.items);
}
END_TEST

START_TEST(another_machines_text_has_no_control_characters)
{
    static struct packet packet = {PACKET_BYE, .bye.text = "a\033[2J\n\xc2\x9b\xff\xc3\xa9"};
    struct buffer bytes = {0};
    vg3_packet_write(&packet, &bytes);
    ck_assert(vg3_packet_read(&packet, span_of(&bytes)));
    ck_assert_str_eq(packet.bye.text, "a?[2J???\xc3\xa9");
    while (bytes.count-- > 0) {
        ck_assert(!vg3_packet_read(&packet, span_of(&bytes)));
    }
    free(bytes.items);
}
END_TEST

START_TEST(a_frame_that_unpacks_past_the_limit_is_refused)
{
    unsigned char frame[4096];
    void *zeros = calloc(1, MAX_TRANSFER_SIZE + 1);
    const size_t size = ZSTD_compress(frame, sizeof frame, zeros, MAX_TRANSFER_SIZE + 1, 1);
    ck_assert(!ZSTD_isError(size));
    struct transfer transfer = {0};
    ck_assert_int_eq(
        vg3_transfer_add(&transfer, (struct span){zeros, .size = MAX_TRANSFER_SIZE + 1}), -1);
    vg3_put_number(&transfer.queue, size, 4);
    struct buffer bytes = {0};
    ck_assert_int_eq(vg3_transfer_take(&transfer, &bytes), 0);
    ck_assert_int_eq(vg3_transfer_add_piece(&transfer, (struct span){frame, .size = size}), 0);
    ck_assert_int_eq(vg3_transfer_take(&transfer, &bytes), -1);
    ck_assert_ptr_null(bytes.items);
    free(transfer.queue.items);
    free(zeros);
}
END_TEST

START_TEST(a_gamepad_types_letter_by_letter)
{
    static const enum menu_command commands[] = {MENU_LEFT,  MENU_UP,     MENU_UP,    MENU_RIGHT,
                                                 MENU_DOWN,  MENU_DOWN,   MENU_RIGHT, MENU_RIGHT,
                                                 MENU_RIGHT, MENU_CONFIRM};
    char text[5] = "\xc3\xa9";
    struct text_field field;
    vg3_text_field_open(&field, text, sizeof text);
    for (size_t i = 0; i < VGAG3_COUNT(commands); i++) {
        vg3_text_field_command(&field, commands[i]);
    }
    ck_assert_str_eq(text, "2ZZZ");
    vg3_text_field_open(&field, text, sizeof text);
    vg3_text_field_command(&field, MENU_LEFT);
    vg3_text_field_command(&field, MENU_BACK);
    ck_assert_str_eq(text, "2ZZZ");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("online");
    TCase *tests = tcase_create("parts");
    tcase_add_test(tests, siphash_has_the_reference_values);
    tcase_add_test(tests, wrong_guesses_raise_the_work_for_a_while);
    tcase_add_test(tests, a_request_counts_only_unchanged_and_from_its_address);
    tcase_add_loop_test(tests, inputs_come_back_as_far_as_they_fit, 0, 28);
    tcase_add_test(tests, another_machines_text_has_no_control_characters);
    tcase_add_test(tests, a_frame_that_unpacks_past_the_limit_is_refused);
    tcase_add_test(tests, a_gamepad_types_letter_by_letter);
    suite_add_tcase(suite, tests);
    return suite;
}
