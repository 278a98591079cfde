"""What a set's overview shows, in records that the pages, the API and the exports share."""
