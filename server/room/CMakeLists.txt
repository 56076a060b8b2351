herd_library(room
    SOURCES activity.c answers.c branching.c census.c decisions.c encoded_frame.c frame_stream.c entries.c game.c rounds.c membership.c
            message.c naming.c news.c ownership.c people.c permission.c play.c reserve.c response.c reviews.c room.c
            room_config.c room_message.c scoreboard.c serve.c steering.c storage.c teacher.c tile_pyramid.c view.c
            worksheet.c
    USES herd_timeline herd_store)
