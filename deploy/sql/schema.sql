-- A withdrawn review keeps its row, so that a late repeat of an older analysis cannot bring it back.
CREATE TABLE IF NOT EXISTS latest_analyses (
    review_id     TEXT PRIMARY KEY,
    received_us   BIGINT NOT NULL,
    source_offset BIGINT NOT NULL,
    analyzed_us   BIGINT NOT NULL,
    entity        TEXT,
    status        TEXT NOT NULL,
    analysis      TEXT NOT NULL
);

DROP VIEW IF EXISTS current_opinions;
CREATE VIEW current_opinions AS
SELECT review_id,
       entity,
       json_extract(opinion.value, '$.theme') AS theme,
       json_extract(opinion.value, '$.aspect') AS aspect,
       json_extract(opinion.value, '$.polarity') AS polarity,
       json_extract(opinion.value, '$.sentence.text') AS sentence,
       json_extract(analysis, '$.domain') AS domain
FROM latest_analyses, json_each(analysis, '$.opinions') AS opinion;
