herd_library(room
    SOURCES activity.c answers.c census.c channel.c charter.c door.c edition.c letter.c lists.c message.c news.c
            people.c permit.c play.c reserve.c reviews.c room.c rulings.c serve.c sheet.c storage.c teacher.c
            view.c
    USES herd_timeline
    PRIVATE herd_store)
