% nnet.guis.closeAllViews() closes the figures that view has opened.
function closeAllViews()
  close(findall(0, 'tag', 'network view'));
end
