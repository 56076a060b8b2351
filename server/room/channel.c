#include "room/channel.h"

#include "room/message.h"

// After more ticks than this, gliding from one frame to the next would only mislead.
enum { MAX_GLIDE_TICKS = 16 };

Edition edition_share(const Edition *edition) {
    return (Edition){blob_retain(edition->delta), blob_retain(edition->key), edition->cut,
                     sheet_retain(edition->sheet)};
}

void edition_free(Edition *edition) {
    blob_release(edition->delta);
    blob_release(edition->key);
    sheet_release(edition->sheet);
    *edition = (Edition){0};
}

void channel_free(Channel *channel) {
    frame_encoder_free(channel->encoder);
    sheet_release(channel->sheet);
    *channel = (Channel){0};
}

static Blob *frame_message(const Channel *channel, bool key, const Buffer *data) {
    const Caption *caption = &channel->caption;
    Bytes bytes = buffer_bytes(data);
    return message_seal(
        json_pack("{ss sI sI sI sI sI sb si so* so* so* so*}", "type", "frame", "tick",
                  (json_int_t)channel->at.tick, "seq", (json_int_t)channel->at.seq, "epoch",
                  (json_int_t)caption->epoch, "branch", (json_int_t)channel->at.branch, "head",
                  (json_int_t)caption->head, "paused", caption->paused, "speed", caption->speed,
                  "key", message_if_true(key), "past", message_if_true(caption->past), "review",
                  message_if_true(caption->review), "pace",
                  caption->pace < 1 ? json_real(caption->pace) : NULL),
        &bytes);
}

static bool caption_same(const Caption *a, const Caption *b) {
    return a->epoch == b->epoch && a->head == b->head && a->speed == b->speed &&
           a->pace == b->pace && a->paused == b->paused && a->past == b->past;
}

// Returns whether the picture is a new one.
static bool take_picture(Channel *channel, const Picture *picture, const Channel *other,
                         Buffer *data) {
    int64_t ticks = picture->at.tick - channel->at.tick;
    if (!channel->encoder || picture->at.branch != channel->at.branch ||
        llabs(ticks) > MAX_GLIDE_TICKS)
        channel->cut = true;
    if (!channel->cut && ticks == 0 && picture->at.seq == channel->at.seq)
        return false;

    if (!channel->encoder)
        channel->encoder = frame_encoder_new(picture->ground->size);
    if (channel->cut)
        frame_encoder_restart(channel->encoder);
    frame_encode(channel->encoder, picture->scene, channel->cut ? 0 : (int)ticks, false, data);
    Sheet *sheet = sheet_of(picture->ground, channel->sheet, other ? other->sheet : NULL);
    sheet_release(channel->sheet);
    channel->sheet = sheet;
    channel->at = picture->at;
    return true;
}

Edition channel_publish(Channel *channel, const Picture *picture, Caption caption,
                        const Channel *other) {
    Buffer data = {0};
    bool news = picture && take_picture(channel, picture, other, &data);
    news |= !caption_same(&channel->caption, &caption);
    channel->caption = caption;

    Edition edition = {.cut = picture && channel->cut, .sheet = sheet_retain(channel->sheet)};
    if (news && !edition.cut)
        edition.delta = frame_message(channel, false, &data);
    if (channel->key_wanted || edition.cut) {
        data.size = 0;
        frame_encode_key(channel->encoder, &data);
        edition.key = frame_message(channel, true, &data);
    }
    channel->cut &= !edition.cut;
    channel->key_wanted = false;
    buffer_free(&data);
    return edition;
}
