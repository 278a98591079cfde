FROM python:3.11.13-slim-bookworm AS build
RUN pip install --no-cache-dir uv==0.14.0
ENV UV_PROJECT_ENVIRONMENT=/opt/plagcheck UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The libraries first, so that their layer outlasts a change to the code.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-default-groups --no-install-project
COPY README.md ./
COPY plagcheck plagcheck
COPY similarity similarity
COPY templates templates
RUN uv sync --frozen --no-default-groups --no-editable

FROM python:3.11.13-slim-bookworm
# Tesseract reads scans and photos. The fonts let PDF reports show every script.
ARG OCR_LANGUAGES="eng"
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        tesseract-ocr $(printf "tesseract-ocr-%s " $OCR_LANGUAGES) fonts-noto-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home plagcheck \
    && install -d -m 700 -o plagcheck -g plagcheck /data /secrets
COPY --from=build /opt/plagcheck /opt/plagcheck
ENV PATH=/opt/plagcheck/bin:$PATH PLAGCHECK_DATA_DIR=/data PYTHONUNBUFFERED=1
USER plagcheck
WORKDIR /home/plagcheck
EXPOSE 8000
CMD ["plagcheck", "serve", "--host", "0.0.0.0"]
