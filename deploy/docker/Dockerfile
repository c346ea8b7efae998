# Build in a folder that holds one tarball from `npm pack`.
FROM node:24-bookworm-slim

WORKDIR /opt/marra
COPY marra-*.tgz ./
RUN echo '{}' > package.json \
 && npm install ./marra-*.tgz \
 && npm cache clean --force \
 && rm marra-*.tgz \
 && install -d -o node -g node -m 700 /var/lib/marra

USER node
ENV NODE_OPTIONS=--max-semi-space-size=32 HOST=0.0.0.0 MARRA_DATA_DIR=/var/lib/marra
EXPOSE 3000
ENTRYPOINT ["node", "node_modules/marra/bin/marra.js"]
CMD ["web"]
