/* Members of packed structs lie at odd addresses, where a GPU faults on a plain load. */
#include "../parts/compare.h"

enum { N = 50 };

typedef struct {
    int count;
    float share;
} Inner;

typedef struct __attribute__((packed)) {
    char tag;
    double value;
    short samples[2];
    Inner inner;
    unsigned small : 5, straddling : 30;
} Record;

#pragma pack(push, 2)
typedef struct {
    char tag;
    long long serial;
} Header;
#pragma pack(pop)

static void update(Record *record, Header *header, int i) {
    Inner inner = record->inner;
    inner.count += i;
    record->inner = inner;
    record->inner.share *= 2;
    record->value += record->tag;
    record->samples[i % 2]--;
    record->straddling += 1U << i % 30;
    header->serial = (long long)(sizeof *record + sizeof *header) << 33 | record->small;
}

int main(void) {
    Record got[N], want[N];
    Header headers[N], header;
    EACH(i, N)
        got[i] = want[i] = (Record){(char)i, 0.25 * i, {3, 4}, {5, 1.5F}, 17, 0x2345678};
#pragma acc parallel loop copy(got) copyout(headers)
    for (int i = 0; i < N; i++) {
        Record copy = got[i];
        update(&got[i], &headers[i], i);
        got[i].tag = (char)(copy.tag + copy.samples[1]);
    }
    EACH(i, N) {
        update(&want[i], &header, i);
        CHECK_EQUAL(i + 4, got[i].tag);
        CHECK_EQUAL(want[i].value, got[i].value);
        CHECK_EQUAL(want[i].samples[0], got[i].samples[0]);
        CHECK_EQUAL(want[i].samples[1], got[i].samples[1]);
        CHECK_EQUAL(want[i].inner.count, got[i].inner.count);
        CHECK_EQUAL(3, got[i].inner.share);
        CHECK_EQUAL(want[i].straddling, got[i].straddling);
        CHECK_EQUAL(header.serial, headers[i].serial);
    }
}
