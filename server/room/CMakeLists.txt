herd_library(room
    SOURCES activity.c answers.c census.c frame_stream.c room_config.c membership.c encoded_frame.c room_message.c message.c news.c
            people.c permission.c play.c reserve.c reviews.c room.c decisions.c serve.c tile_pyramid.c storage.c teacher.c
            view.c
    USES herd_timeline
    PRIVATE herd_store)
