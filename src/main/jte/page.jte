@import furlong.output.Page
@param Page page
!{var document = page.document();}
!{var script = Page.resource("page.js");}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${Page.policy(script)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>${page.text(document.title())}</title>
$unsafe{"<style>" + Page.resource("page.css") + "</style>"}
</head>
<body>
$unsafe{Page.resource("marks.svg")}
<main>
<h1>${page.text(document.title())}</h1>
<p class="answer ${document.headline().length() > 240 ? "lengthy" : ""}">${page.text(document.headline())}</p>
@template.blocks(page = page, blocks = page.blocks())
@if(!document.caveats().isEmpty())
<h2>Caveats</h2>
@template.bullets(page = page, items = document.caveats())
@endif
</main>
$unsafe{"<script>" + script + "</script>"}
</body>
</html>
