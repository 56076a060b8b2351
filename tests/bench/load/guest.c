#include "guest.h"

#include <xxhash.h>

#include "common/clock.h"
#include "common/memory.h"

typedef struct Entry {
    uint64_t hash; // 0 in an empty slot.
    double first_at;
    bool known, decoded; // Whether what follows is filled in, and whether its data was decoded.
    bool frame, key, ground, ground_whole;
} Entry;

void ledger_free(Ledger *ledger) {
    free(ledger->entries);
    mirror_free(&ledger->scratch);
}

int ledger_owed(const Ledger *ledger, double before) {
    int owed = 0;
    for (const Entry *it = ledger->entries; it < ledger->entries + ledger->capacity; it++)
        owed += it->frame && !it->decoded && it->first_at < before;
    return owed;
}

static Entry *find_slot(const Ledger *ledger, uint64_t hash) {
    size_t slot = (hash >> 1) % ledger->capacity;
    while (ledger->entries[slot].hash && ledger->entries[slot].hash != hash)
        slot = (slot + 1) % ledger->capacity;
    return &ledger->entries[slot];
}

static Entry *ledger_enter(Ledger *ledger, Bytes message) {
    if (2 * ledger->count >= ledger->capacity) {
        Entry *old = ledger->entries;
        size_t old_capacity = ledger->capacity;
        ledger->capacity = MAX(4 * old_capacity, 1024);
        ledger->entries = NEW(Entry, ledger->capacity);
        for (size_t i = 0; i < old_capacity; i++)
            if (old[i].hash)
                *find_slot(ledger, old[i].hash) = old[i];
        free(old);
    }
    uint64_t hash = XXH3_64bits(message.data, message.size) | 1;
    Entry *entry = find_slot(ledger, hash);
    ledger->count += !entry->hash;
    entry->hash = hash;
    return entry;
}

static void count_message(Guest *guest, const Entry *entry) {
    guest->counts.frames += entry->frame;
    guest->counts.keys += entry->key;
    if (entry->ground)
        guest->ground_whole = entry->ground_whole;
    if (entry->frame && guest->pictured_at == 0) // The coarse ground comes before it.
        guest->pictured_at = clock_seconds();
}

static bool admits(void *owner, Bytes message) {
    Guest *guest = owner;
    guest->entry = ledger_enter(guest->ledger, message);
    guest->counts.messages++;
    if (guest->mirror || !guest->entry->known)
        return true;
    count_message(guest, guest->entry);
    return false;
}

void guest_start(Guest *guest, Ledger *ledger, int poller, const Link *link, bool twin) {
    guest->socket = (Socket){poller, guest, admits};
    guest->connection = connection_new(socket_transport(&guest->socket), link, "Load", "");
    guest->mirror = twin ? NULL : NEW(Mirror, 1);
    guest->ledger = ledger;
    guest->dialled_at = clock_seconds();
}

void guest_free(Guest *guest) {
    connection_free(guest->connection);
    if (guest->mirror)
        mirror_free(guest->mirror);
    free(guest->mirror);
}

// Links differ in how many pieces go in one message, so these are known one by one.
static bool take_new_pieces(Ledger *ledger, Bytes data, Error *err) {
    Reader reader = {data};
    unsigned kind;
    for (Bytes rest = data, body; section_next(&reader, &kind, &body); rest = reader.left) {
        Bytes piece = {rest.data, rest.size - reader.left.size};
        Entry *entry = ledger_enter(ledger, piece);
        if (!entry->decoded && !ground_copy_take(&ledger->scratch.ground, piece, err))
            return false;
        entry->decoded = true;
    }
    return !reader.failed || FAIL(err, ERROR_DAMAGED, "The ground is cut short.");
}

static bool take(Guest *guest, const Message *message, double now, Error *err) {
    Entry *entry = guest->entry;
    if (!entry->known)
        *entry = (Entry){entry->hash,
                         now,
                         .known = true,
                         .frame = message_is(message->map, "frame"),
                         .key = message_flag(message->map, "key"),
                         .ground = message_is(message->map, "ground"),
                         .ground_whole = message_whole(message->map, "left") == 0};
    guest->counts.refusals += message_is(message->map, "error");
    if (!guest->mirror && entry->ground) {
        count_message(guest, entry);
        guest->counts.decoded++;
        return take_new_pieces(guest->ledger, message->data, err);
    }
    if (guest->mirror || !entry->frame || entry->key) {
        Mirror *mirror = guest->mirror ? guest->mirror : &guest->ledger->scratch;
        if (mirror_take(mirror, message, err) == NEWS_MALFORMED)
            return false;
        if (entry->frame)
            mirror_scene(mirror);
        entry->decoded = true;
        guest->counts.decoded++;
    }
    count_message(guest, entry);
    return true;
}

bool guest_listen(Guest *guest, double now, Error *err) {
    for (Message message; connection_next(guest->connection, now, &message);)
        if (!take(guest, &message, now, err))
            return false;
    if (connection_state(guest->connection) <= CONNECTION_ONLINE)
        return true;
    *err = *connection_trouble(guest->connection);
    return false;
}
